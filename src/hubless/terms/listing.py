"""A corpus's term list, for people to read."""

from itertools import compress

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath, write_table
from hubless.terms.catalogue import build_catalogue

SMALL_CORPUS = 100_000  # tokens: in so little text, many terms occur only once


def write_term_list(
    store: TokenStore, output: StrPath, *, compounds: str, min_count: int | None
) -> None:
    least = min_count or (1 if len(store.tokens) <= SMALL_CORPUS else 2)
    terms = build_catalogue(store, [], compounds=compounds, min_count=least, nouns_only=True)
    rows = zip(terms.names, terms.counts.tolist(), terms.termhood.round(2).tolist(), strict=True)
    # Without spaces, what never stands whole is only a piece that the analyser cut.
    words = compress(rows, (terms.whole > 0) | bool(store.separator))
    write_table(output, ["term", "count", "termhood"], sorted(words, key=lambda row: -row[2]))
