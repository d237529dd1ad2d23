"""Which terms the synonym lists are drawn from."""

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.languages.tokens import CONTENT
from hubless.terms.catalogue import Catalogue, build_catalogue
from hubless.vectors.words import default_min_count


def catalogue_words(
    store: TokenStore, queries: StrPath | None, *, compounds: str, min_count: int | None
) -> Catalogue:
    """Every frequent content word, compound and query. Known pairs have no say in it."""
    least = min_count or default_min_count(store)
    frequent = int((store.words(store.is_any(CONTENT))[2] >= least).sum())
    if frequent < 2:
        raise InputError(
            f"Synonyms need two content words that occur {least:,} times or more, and "
            f"synonyms.corpus has {frequent}. Add text, or lower synonyms.min_count."
        )
    asked = {*map(store.key, read_terms(queries) if queries else [])} - {""}
    return build_catalogue(
        store,
        asked,
        compounds=compounds,
        min_count=least,
        nouns_only=False,
    )
