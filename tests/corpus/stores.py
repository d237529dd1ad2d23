"""Small token stores for tests: `from corpus.stores import store_of`."""

from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp

from hubless.corpus.build import build_store, finish_corpus
from hubless.corpus.merge import Shards
from hubless.corpus.shards import analyse_shard
from hubless.corpus.spool import reading_for, spool_corpus
from hubless.corpus.store import TokenStore
from hubless.formats.files import list_corpus
from hubless.formats.tables import read_json


def store_of(folder, text, language, format="text"):
    folder = Path(mkdtemp(dir=folder))
    (folder / "corpus").write_text(text, "utf-8")
    build_store([folder / "corpus"], folder / "store", language=language, format=format, whole=True)
    return TokenStore(folder / "store")


def read_corpus(text, folder, language, format="auto", **settings):
    """The workflow's three steps, from a folder of text to that of a corpus. Returns its stats."""
    folder.mkdir(exist_ok=True)
    spool, report, shard = (folder / name for name in ["spool", "files.json", "shard.npz"])
    analysis = {"format": format, "language": language}
    spool_corpus(list_corpus([str(text)]), spool, report, reading_for(**settings, **analysis))
    analyse_shard(spool, shard, 0, 1, **analysis)
    finish_corpus(Shards([shard], report, **analysis), folder, "mine")
    return read_json(folder / "stats.json")


def sentences_of(store, field="surfaces"):
    """Each sentence as a list of its tokens' surfaces, or of another field."""
    values = getattr(store, field)
    return [[values[t] for t in store.tokens[a : b - 1]] for a, b in pairwise(store.sentences)]


def contents_of(folder):
    return {file.name: file.read_bytes() for file in Path(folder).glob("[!.]*")}
