"""Suggest synonyms for the user's queries, or for every frequent term."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_synonym_pairs, read_terms
from hubless.ranking.answers import write_ranked
from hubless.ranking.model import SHOWN, Ranking
from hubless.ranking.verdicts import Verdicts
from hubless.synonyms.ranker import Ranker, train_ranker
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.settled import Settled
from hubless.terms.side import Side

FEWEST_PAIRS = 10

logger = logging.getLogger(__name__)


def usable_pairs(side: Side, typed: Sequence[tuple[str, str]]) -> np.ndarray:
    """The distinct pairs of two different terms, as rows of the catalogue."""
    rows = [(side.row(first), side.row(second)) for first, second in typed]
    present = [(a, b) for a, b in rows if a is not None and b is not None]
    usable = sorted({(min(pair), max(pair)) for pair in present if pair[0] != pair[1]})
    summary = (
        f"{len(usable):,} of the {len(rows):,} pairs in synonyms.pairs are usable: "
        f"{len(rows) - len(present):,} have a word that is absent from the corpus or below "
        f"min_count, and {len(present) - len(usable):,} repeat a word or a pair."
    )
    if len(usable) < FEWEST_PAIRS:
        raise InputError(
            f"{summary} Training needs {FEWEST_PAIRS}. Add pairs or text, lower "
            "synonyms.min_count, or remove synonyms.pairs to rank without them."
        )
    logger.info(summary)
    return np.array(usable)


def write_synonyms(
    side: Side,
    vocabulary: Vocabulary,
    pairs: StrPath | None,
    queries: StrPath | None,
    decisions: Sequence[StrPath],
    *,
    table: StrPath,
    seed: int,
) -> None:
    known = usable_pairs(side, read_synonym_pairs(pairs)).tolist() if pairs else []
    settled = Settled.of_synonyms(pairs, decisions, side.store.language)
    decided = dict.fromkeys(settled.accepted, True) | dict.fromkeys(settled.rejected, False)
    verdicts = Verdicts.place(decided, side, side)
    ranker = _ranker(vocabulary, known, verdicts.rows, seed)
    rows = {word: side.row(word) for word in (read_terms(queries) if queries else side.terms.names)}
    present = np.array([row for row in rows.values() if row is not None], int)
    found, chances = ranker.rank(vocabulary, present, SHOWN)
    write_ranked(table, rows, Ranking(found, chances, np.full(found.shape, "")), side, side)


def _ranker(
    vocabulary: Vocabulary,
    known: Sequence[Sequence[int]],
    decided: Mapping[tuple[int, int], bool],
    seed: int,
) -> Ranker:
    """Decisions overrule the known pairs."""
    if not known and not decided:
        return Ranker()
    verdicts = dict.fromkeys(map(tuple, known), True)
    verdicts |= {tuple(sorted(pair)): accepted for pair, accepted in decided.items()}
    pairs = np.array([pair for pair, accepted in verdicts.items() if accepted], int).reshape(-1, 2)
    reviewed = [word for word, _ in decided]
    # Reviewed pairs are no fair sample, so alone they leave the number a score.
    return train_ranker(vocabulary, pairs, seed, reviewed, calibrated=bool(known))
