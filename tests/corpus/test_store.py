"""The token store, and the shards that it is made of."""

import json
import random

import pytest
from corpus.stores import contents_of, sentences_of, store_of

from hubless.corpus import store as store_module
from hubless.corpus.merge import Shards, write_store
from hubless.corpus.selection import left_out
from hubless.corpus.shards import analyse_shard
from hubless.corpus.spool import reading_for, spool_corpus
from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.files import list_corpus

SENTENCES = {
    "en": ["They study cells.", "The study ended. Cells grew.", "Kyoto Temples", "(...)"],
    "ja": ["猫が走った。", "犬も走る。鳥は飛ぶ。", "京都の寺", "。"],
}


def test_offsets_and_counts(tmp_path):
    store = store_of(tmp_path, "a b a\nb\n\n\nc a\n", "en", "tokens")
    assert sentences_of(store) == [["a", "b", "a"], ["b"], ["c", "a"]]
    assert store.documents.tolist() == [0, 6, 9]
    assert dict(zip(store.surfaces, store.counts, strict=True)) == {"": 3, "a": 3, "b": 2, "c": 1}


@pytest.mark.parametrize(("language", "format"), [("en", "text"), ("ja", "text"), ("en", "tokens")])
def test_any_number_of_shards_and_readers_gives_the_same_store(tmp_path, language, format):
    lines = random.Random(0).choices([*SENTENCES[language], "", ""], k=60)
    (tmp_path / "text").write_text("\n".join(lines), "utf-8")
    (tmp_path / "z").write_text("\n".join(lines[::-1]), "utf-8")
    spool, report = tmp_path / "spool", tmp_path / "report"
    settings = {"format": format, "language": language}
    listing = list_corpus([str(tmp_path)])
    results = []
    for count in (1, 2, 7, 40):  # the last leaves some shards empty
        spool_corpus(listing, spool, report, reading_for(**settings), workers=min(count, 2))
        shards = [tmp_path / f"{number}.npz" for number in range(count)]
        for number, shard in enumerate(shards):
            analyse_shard(spool, shard, number, count, **settings)
        joined = Shards(shards, report, **settings)
        stats = write_store(tmp_path / "store", joined, left_out(joined))
        results.append((stats, contents_of(tmp_path / "store")))
    assert results[0][0]["documents"] > 5
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("size", [1, 4, 100])
def test_chunks_are_whole_sentences_that_add_up(tmp_path, monkeypatch, size):
    monkeypatch.setattr(store_module, "TOKENS_PER_CHUNK", size)
    store = store_of(tmp_path, "a b c d e f\ng\nh i\n" * 3, "en", "tokens")
    chunks = list(store.chunks())
    assert {offset for offset, _ in chunks} <= set(store.sentences)
    assert [token for _, tokens in chunks for token in tokens] == store.tokens.tolist()


def test_another_version_of_the_format_is_refused(tmp_path):
    (tmp_path / "types.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="store format 99"):
        TokenStore(tmp_path)
