"""From corpus files to a token store, in three steps: spool, analyse each shard, merge."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hubless.corpus.analysers import make_analyser
from hubless.corpus.checks import check_corpus
from hubless.corpus.store import FORMAT_VERSION
from hubless.corpus.tokens import CONTENT, END, Token
from hubless.formats.passages import Passage, read_passages
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.progress import Progress


def spool_corpus(
    files: Sequence[StrPath], spool: StrPath, report: StrPath, format: str, **reading: Any
) -> None:
    """Decode and check the files once, into JSON lines that shards can cut at any byte."""
    skipped: Counter[str] = Counter()
    with Path(spool).open("w", encoding="utf-8") as lines:
        for passage in read_passages([*map(Path, files)], format, skipped=skipped, **reading):
            lines.write(json.dumps(passage, ensure_ascii=False) + "\n")
    write_json(report, skipped)


def _shard_passages(spool: Path, shard: int, shards: int) -> Iterator[Passage]:
    """The passages that start inside this shard's share of the bytes."""
    start, end = (spool.stat().st_size * edge // shards for edge in (shard, shard + 1))
    progress = Progress("Analysing", end - start, "B")
    with spool.open("rb") as lines:
        if start:
            lines.seek(start - 1)
            lines.readline()
        while lines.tell() < end:
            line = lines.readline()
            yield Passage(*json.loads(line))
            progress.advance(len(line))


def analyse_shard(
    spool: StrPath, output: StrPath, shard: int, shards: int, *, format: str, language: str
) -> None:
    analyser = make_analyser(format, language)
    numbers, openings = array("i"), array("q")
    for passage in _shard_passages(Path(spool), shard, shards):
        if passage.opens_document:
            openings.append(len(numbers))
        numbers.fromlist(analyser.analyse(passage))
    tokens = np.array(numbers, np.int32)
    empty_sentences = np.flatnonzero((tokens == END) & (np.roll(tokens, 1) == END))
    np.savez(
        output,
        tokens=np.delete(tokens, empty_sentences),
        documents=np.array(openings, np.int64) - empty_sentences.searchsorted(openings),
        types=np.frombuffer(json.dumps([*analyser.ids.types]).encode(), np.uint8),
    )


def merge_shards(
    shards: Sequence[StrPath], folder: StrPath, *, format: str, language: str
) -> dict[str, Any]:
    """Write the store, which is the same however the corpus was cut, and return its figures."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    types: dict[tuple[Any, ...], int] = {}
    renumberings, sizes = [], []
    for path in shards:
        with np.load(path) as shard:
            own_types = map(tuple, json.loads(shard["types"].tobytes()))
            renumberings.append(np.array([types.setdefault(t, len(types)) for t in own_types], "i"))
            sizes.append(len(shard["tokens"]))

    offsets = np.cumsum([0, *sizes]).tolist()
    tokens = np.lib.format.open_memmap(folder / "tokens.npy", "w+", np.int32, (offsets[-1],))
    counts = np.zeros(len(types), np.int64)
    sentences, openings = [np.zeros(1, np.int64)], []
    with (folder / "tokens.npy").open("r+b") as file:
        file.seek(tokens.offset)  # Written through the file: a full disk is then an error.
        for path, renumber, offset in zip(shards, renumberings, offsets, strict=False):
            with np.load(path) as shard:
                part = renumber[shard["tokens"]]
                openings.append(shard["documents"] + offset)
            file.write(part.data)
            counts += np.bincount(part, minlength=len(types))
            sentences.append(np.flatnonzero(part == END) + offset + 1)
    documents = np.unique(np.concatenate([*openings, [0, offsets[-1]]]))
    np.save(folder / "counts.npy", counts)
    np.save(folder / "sentences.npy", np.concatenate(sentences))
    np.save(folder / "documents.npy", documents)

    columns = dict(zip(Token._fields, zip(*types, strict=True), strict=True))
    header = {"version": FORMAT_VERSION, "language": language, "verbatim": format == "tokens"}
    text = json.dumps(header | columns, ensure_ascii=False)
    (folder / "types.json").write_text(text, encoding="utf-8")
    content = {base.casefold() for _, base, pos, *_ in types if pos in CONTENT}
    return {
        "documents": len(documents) - 1,
        "sentences": int(counts[END]),
        "tokens": offsets[-1] - int(counts[END]),
        "terms": len(content),
        "skipped": {"documents without text": sum(map(len, openings)) - len(documents) + 1},
    }


def finish_corpus(
    shards: Sequence[StrPath],
    report: StrPath,
    folder: StrPath,
    stats_file: StrPath,
    *,
    name: str,
    format: str,
    language: str,
) -> None:
    stats = merge_shards(shards, folder, format=format, language=language)
    stats["skipped"] = dict(Counter(read_json(report)) + Counter(stats["skipped"]))
    check_corpus(folder, name, stats["skipped"])
    write_json(stats_file, stats)


def build_store(
    files: Sequence[StrPath],
    folder: StrPath,
    *,
    language: str,
    format: str = "text",
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """All three steps in this process, for use outside the workflow. Returns the figures."""
    with TemporaryDirectory() as scratch:
        spool, report, shard = (Path(scratch, name) for name in ("spool", "report", "shard.npz"))
        spool_corpus(files, spool, report, format, language=language, encoding=encoding)
        analyse_shard(spool, shard, 0, 1, format=format, language=language)
        return merge_shards([shard], folder, format=format, language=language)
