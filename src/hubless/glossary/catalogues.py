"""Which terms each side of a glossary holds."""

from collections.abc import Iterable

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_terms
from hubless.languages import language_for
from hubless.terms.catalogue import Catalogue, build_catalogue

# Unless min_count is set, the least count grows slowly with the corpus, from these values. A
# translation is worth having if it occurs once; a source is not worth suggesting unasked.
LEAST_COUNTS = {"source": 2, "target": 1}
TOKENS_AT_LEAST_COUNT, GROWTH = 1_500_000, 0.5


def catalogue_side(
    store: TokenStore,
    side: str,
    coverage: StrPath,
    queries: StrPath | None,
    aligned: Iterable[str],
    *,
    compounds: str,
    min_count: int | None,
) -> Catalogue:
    """The mined terms, and whatever the dictionary, the queries or the alignment name."""
    asked = map(store.key, read_terms(queries, language_for(store.language)) if queries else [])
    listed = {*(row[f"{side}_key"] for row in read_table(coverage)), *asked, *aligned} - {""}
    growth = max(1, len(store.tokens) / TOKENS_AT_LEAST_COUNT) ** GROWTH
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
    return terms
