"""Which terms the synonym lists are drawn from."""

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.ranking.catalogue import Catalogue, build_catalogue
from hubless.vectors.words import default_min_count


def catalogue_words(
    store: TokenStore, queries: StrPath | None, *, compounds: str, min_count: int | None, seed: int
) -> Catalogue:
    """Every frequent content word, compound and query. Known pairs have no say in it."""
    least = min_count or default_min_count(store)
    asked = {*map(store.key, read_terms(queries) if queries else [])} - {""}
    terms = build_catalogue(
        store, asked, compounds=compounds, min_count=least, nouns_only=False, seed=seed
    )
    if len(terms) < 2:
        raise InputError(
            f"Synonyms need two content words that occur {least:,} times or more, and "
            f"synonyms.corpus has {len(terms)}. Add text, or lower synonyms.min_count."
        )
    return terms
