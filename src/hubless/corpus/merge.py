"""Join analysed shards into a token store: all of their text, or a choice of its segments."""

import json
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from hubless.corpus.store import FORMAT_VERSION
from hubless.formats.tables import StrPath, write_json
from hubless.languages.tokens import CONTENT, END, Token


class Shards:
    """The shards as one text, which is the same however the corpus was cut."""

    def __init__(self, paths: Sequence[StrPath]) -> None:
        types: dict[Token, int] = {}
        self.paths, self.renumberings = paths, []
        sizes, openings, files, units, offset = [], [], [], [], 0
        for path in paths:
            with np.load(path) as shard:
                own = map(Token, *json.loads(shard["types"].tobytes()))
                self.renumberings.append(np.array([types.setdefault(t, len(types)) for t in own]))
                sizes.append(np.diff(shard["ends"], prepend=0))
                openings.append(shard["documents"] + offset)
                files.append(shard["files"])
                units.append(shard["units"])
                offset += sizes[-1].sum()
        self.types = list(types)
        self.first_segments = np.cumsum([0, *map(len, sizes)])  # of each shard
        # One value for each segment.
        self.sizes, self.files, self.units = map(np.concatenate, (sizes, files, units))
        starts = np.cumsum(self.sizes) - self.sizes
        self.documents = np.concatenate(openings).searchsorted(starts, "right")
        self.empty_documents = sum(map(len, openings)) - len(np.unique(self.documents))

    def parts(self) -> Iterator[tuple[np.ndarray, slice]]:
        """Each shard's tokens, with the segments that they make up."""
        for number, path in enumerate(self.paths):
            with np.load(path) as shard:
                tokens = self.renumberings[number].astype(np.int32)[shard["tokens"]]
            if len(tokens):
                yield tokens, slice(*self.first_segments[number : number + 2])

    def tokens_of(self, kept: np.ndarray) -> Iterator[np.ndarray]:
        for tokens, segments in self.parts():
            yield tokens[np.repeat(kept[segments], self.sizes[segments])]


def write_store(
    folder: Path, shards: Shards, kept: np.ndarray, names: list[str], **header: object
) -> dict[str, Any]:
    """Write the store of the kept segments, and return its figures."""
    folder.mkdir(parents=True, exist_ok=True)
    counts = np.zeros(len(shards.types), np.int64)
    for tokens in shards.tokens_of(kept):
        counts += np.bincount(tokens, minlength=len(counts))
    used = counts > 0
    used[END] = True
    renumber = np.cumsum(used, dtype=np.int32) - 1
    segments = np.cumsum(np.append(0, shards.sizes[kept]))
    opens_document = np.diff(shards.documents[kept], prepend=-1) > 0
    arrays = {
        "sentences": _write_tokens(
            folder / "tokens.npy", (renumber[t] for t in shards.tokens_of(kept)), int(segments[-1])
        ),
        "counts": counts[used],
        "documents": segments[np.append(opens_document, True)],
        "segments": segments,
        "files": shards.files[kept],
        "units": _numbered_apart(shards.units[kept]),
    }
    for name, values in arrays.items():
        np.save(folder / f"{name}.npy", values)
    write_json(folder / "names.json", names)

    types = list(compress(shards.types, used))
    columns = dict(zip(Token._fields, zip(*types, strict=True), strict=True))
    text = json.dumps({"version": FORMAT_VERSION} | header | columns, ensure_ascii=False)
    (folder / "types.json").write_text(text, encoding="utf-8")
    content = frozenset(CONTENT)
    return {
        "documents": int(opens_document.sum()),
        "sentences": int(counts[END]),
        "tokens": int(segments[-1] - counts[END]),
        "terms": len({token.base.casefold() for token in types if token.pos in content}),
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
