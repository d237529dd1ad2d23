"""Small token stores for tests: `from corpus.stores import store_of`."""

from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore


def store_of(folder, text, language, format="text"):
    folder = Path(mkdtemp(dir=folder))
    (folder / "corpus").write_text(text, "utf-8")
    build_store([folder / "corpus"], folder / "store", language=language, format=format, whole=True)
    return TokenStore(folder / "store")


def sentences_of(store, field="surfaces"):
    """Each sentence as a list of its tokens' surfaces, or of another field."""
    values = getattr(store, field)
    return [[values[t] for t in store.tokens[a : b - 1]] for a, b in pairwise(store.sentences)]


def contents_of(folder):
    return {file.name: file.read_bytes() for file in Path(folder).glob("[!.]*")}
