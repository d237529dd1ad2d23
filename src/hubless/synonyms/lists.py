"""Suggest synonyms for the user's queries, or for every frequent term."""

import logging
from collections.abc import Sequence
from itertools import compress

import numpy as np

from hubless.evidence import Evidence, rank
from hubless.evidence.usage import is_ordinary_word
from hubless.evidence.variants import Variants
from hubless.formats.tables import StrPath
from hubless.ranking.answers import write_ranked
from hubless.ranking.model import Ranking
from hubless.synonyms.ranker import pair_rows, train
from hubless.terms.settled import Settled
from hubless.terms.side import Side

logger = logging.getLogger(__name__)


def write_synonyms(
    table: StrPath,
    side: Side,
    kinds: Sequence[Evidence],
    queries: Sequence[str],
    settled: Settled,
    seed: int,
) -> None:
    terms = side.terms
    right = pair_rows(side, settled.listed + settled.accepted)
    wrong = pair_rows(side, settled.rejected)
    logger.info(f"The text has {len(right) // 2:,} known and {len(wrong) // 2:,} rejected pairs.")
    asked = queries or [terms.names[row] for row in np.flatnonzero(terms.mined)]
    found = {query: row for query in asked if (row := side.row(query)) is not None}
    rows = np.array([*found.values()], int)
    in_text = terms.counts > 0
    # Like terms have like shortlists, and are a third quicker to rank side by side.
    order = np.lexsort((np.array(terms.keys, object)[rows], is_ordinary_word(terms)[rows]))
    ranking = rank(kinds, train(kinds, right, wrong, seed), rows[order], allowed=in_text)
    ranking = Ranking(*(lines[np.argsort(order)] for lines in ranking))

    # Of a query that the text lacks only the form is known, so only its variants answer it.
    candidates = ranking.candidates
    variants = next(kind for kind in kinds if isinstance(kind, Variants)).propose(rows)
    is_variant = (candidates[:, :, None] == variants[:, None, :]).any(axis=2)
    candidates[~in_text[rows, None] & ~is_variant] = -1
    answered = in_text[rows] | (candidates >= 0).any(axis=1)
    found = dict(compress(found.items(), answered))
    ranking = Ranking(*(lines[answered] for lines in ranking))
    write_ranked(table, dict.fromkeys(asked) | found, ranking, side, side)
