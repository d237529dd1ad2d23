"""Which terms each side of a glossary holds, and which of them are worth the encoder's time."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.evidence.encoder import TO_ENCODE
from hubless.formats.stored import save
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_terms
from hubless.languages import language_for
from hubless.terms.catalogue import Catalogue, build_catalogue

# Unless min_count is set, the least count grows with the root of the corpus's size, from these
# values. A translation is worth having if it occurs once; a source is not worth suggesting unasked.
LEAST_COUNTS = {"source": 2, "target": 1}
TOKENS_AT_LEAST_COUNT = 1_500_000
GUESSED = 12_000  # the commonest sources, whose likely translations teach the others
ENCODED_TARGETS, ALWAYS_ENCODED = 40_000, 10  # terms; occurrences


def catalogue_side(
    store: TokenStore,
    side: str,
    coverage: StrPath,
    queries: StrPath | None,
    aligned: Iterable[str],
    folder: StrPath,
    *,
    compounds: str,
    min_count: int | None,
) -> None:
    """Save the mined terms, and whatever the dictionary, the queries or the alignment name."""
    asked = map(store.key, read_terms(queries, language_for(store.language)) if queries else [])
    listed = {*(row[f"{side}_key"] for row in read_table(coverage)), *asked, *aligned} - {""}
    growth = max(1, len(store.tokens) / TOKENS_AT_LEAST_COUNT) ** 0.5
    least = min_count or round(LEAST_COUNTS[side] * growth)
    terms = build_catalogue(
        store,
        listed,
        compounds=compounds,
        min_count=least,
        nouns_only=True,
        listed_min_count=min_count or 1,
    )
    if not len(terms):
        raise InputError(
            f"No term occurs {least:,} times in the corpus of lexicon.{side}. "
            "Add text, or lower lexicon.min_count."
        )
    save(terms, folder)
    if side == "source":
        wanted = _sources_to_encode(terms, listed, bool(queries))
    else:
        wanted = _targets_to_encode(terms)
    np.save(Path(folder, TO_ENCODE), wanted)


def _sources_to_encode(terms: Catalogue, listed: set[str], has_queries: bool) -> np.ndarray:
    """Those that are guessed, listed, or headed for the exports."""
    wanted = np.arange(len(terms)) < GUESSED
    wanted[[terms.row[key] for key in listed if key in terms.row]] = True
    return wanted if has_queries else wanted | terms.of_field


def _targets_to_encode(terms: Catalogue) -> np.ndarray:
    """The commonest; of equally common ones, the most like terms."""
    wanted = terms.counts >= ALWAYS_ENCODED
    wanted[np.lexsort((-terms.termhood, -terms.counts))[:ENCODED_TARGETS]] = True
    return wanted
