"""Join analysed shards into a token store: all of their text, or a choice of its segments."""

import json
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from hubless.corpus.store import FORMAT_VERSION
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.languages.tokens import CONTENT, END, Token


class Shards:
    """The shards as one text, which is the same however the corpus was cut."""

    def __init__(
        self, paths: Sequence[StrPath], report: StrPath, *, format: str, language: str
    ) -> None:
        self.report, self.format, self.language = read_json(report), format, language
        types: dict[tuple[Any, ...], int] = {}
        self._paths, self._new_ids = paths, []
        documents, self.document_count = [], 0
        for shard in map(np.load, paths):
            own = zip(*json.loads(shard["types"].tobytes()), strict=True)
            self._new_ids.append(np.array([types.setdefault(t, len(types)) for t in own], np.int32))
            documents.append(shard["documents"] + self.document_count)
            self.document_count += int(shard["document_count"])
        self.types = dict(zip(Token._fields, zip(*types, strict=True), strict=True))  # columns
        self._edges = np.cumsum([0, *map(len, documents)])
        # One value for each segment.
        self.documents = np.concatenate(documents)
        self.sizes, self.files, self.units = map(self._joined, ("sizes", "files", "units"))

    def _joined(self, name: str) -> np.ndarray:
        return np.concatenate([np.load(path)[name] for path in self._paths])

    def parts(self) -> Iterator[tuple[np.ndarray, slice]]:
        """Each shard's tokens, with the segments that they make up."""
        for number, path in enumerate(self._paths):
            if len(tokens := self._new_ids[number].take(np.load(path)["tokens"])):
                yield tokens, slice(*self._edges[number : number + 2])

    def tokens_of(self, kept: np.ndarray) -> Iterator[np.ndarray]:
        for tokens, segments in self.parts():
            yield tokens[np.repeat(kept[segments], self.sizes[segments])]


def write_store(folder: Path, shards: Shards, left_out: dict[str, np.ndarray]) -> dict[str, Any]:
    """Write the store of the segments that no reason leaves out, and return its figures."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = ~np.any([np.zeros(len(shards.sizes), bool), *left_out.values()], axis=0)
    counts = np.zeros(len(shards.types["surface"]), np.int64)
    for tokens in shards.tokens_of(kept):
        counts += np.bincount(tokens, minlength=len(counts))
    used = counts > 0
    used[END] = True
    new_ids = np.cumsum(used, dtype=np.int32) - 1
    segments = np.cumsum(np.append(0, shards.sizes[kept]))
    opens_document = np.diff(shards.documents[kept], prepend=-1) > 0
    parts = map(new_ids.take, shards.tokens_of(kept))
    arrays = {
        "sentences": _write_tokens(folder / "tokens.npy", parts, int(segments[-1])),
        "counts": counts[used],
        "documents": segments[np.append(opens_document, True)],
        "segments": segments,
        "files": shards.files[kept],
        "units": _numbered_apart(shards.units[kept]),
    }
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)
    write_json(folder / "names.json", shards.report["names"])

    types = {field: [*compress(column, used.tolist())] for field, column in shards.types.items()}
    verbatim = shards.format == "tokens"
    header = {"version": FORMAT_VERSION, "language": shards.language, "verbatim": verbatim}
    (folder / "types.json").write_text(json.dumps(header | types, ensure_ascii=False), "utf-8")
    terms = compress(types["base"], np.isin(types["pos"], CONTENT))
    return {
        "documents": int(opens_document.sum()),
        "sentences": int(counts[END]),
        "tokens": int(segments[-1] - counts[END]),
        "terms": len(set(map(str.casefold, terms))),
        "files": len(np.unique(arrays["files"])),
    }


def _write_tokens(path: Path, parts: Iterator[np.ndarray], total: int) -> np.ndarray:
    """Returns the sentences' offsets."""
    sentences, offset = [np.zeros(1, np.int64)], 0
    with path.open("wb") as file:
        header = {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (total,)}
        np.lib.format.write_array_header_1_0(file, header)
        for tokens in parts:
            file.write(tokens.data)
            sentences.append(np.flatnonzero(tokens == END) + offset + 1)
            offset += len(tokens)
    return np.concatenate(sentences)


def _numbered_apart(units: np.ndarray) -> np.ndarray:
    """A unit that comes again gets the next number, as it does in the other language's store."""
    places = np.flatnonzero(units)
    places = places[np.argsort(units[places], kind="stable")]
    units[places] += np.arange(len(places)) - units[places].searchsorted(units[places])
    return units
