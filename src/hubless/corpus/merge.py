"""Join analysed shards into a token store."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from hubless.corpus.checks import check_corpus
from hubless.corpus.store import FORMAT_VERSION
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.languages.tokens import CONTENT, END, Token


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
            own_types = zip(*json.loads(shard["types"].tobytes()), strict=True)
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
    content = {*map(str.casefold, compress(columns["base"], np.isin(columns["pos"], CONTENT)))}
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
