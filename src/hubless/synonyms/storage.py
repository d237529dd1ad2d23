"""Keep the kinds of evidence between jobs: their fields as JSON, and a file for each array."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence
from hubless.evidence.pairs import Sequences
from hubless.formats.tables import StrPath
from hubless.synonyms.kinds import KINDS

FIELDS = "kinds.json"
CLASSES = {own.__name__: own for own in (*KINDS, Sequences)}  # a file can name no others


def save_kinds(kinds: list[Evidence], folder: StrPath) -> None:
    def as_json(value: Any) -> dict[str, Any]:
        if type(value) in CLASSES.values():
            return {"class": type(value).__name__, "fields": vars(value)}
        if value.dtype == object:
            return {"texts": value.tolist()}
        if id(value) not in files:  # kinds share arrays
            suffix, save = ("npz", save_sparse) if sparse.issparse(value) else ("npy", np.save)
            files[id(value)] = f"{len(files)}.{suffix}"
            save(Path(folder, files[id(value)]), value)
        return {"file": files[id(value)]}

    files: dict[int, str] = {}
    save_sparse = partial(sparse.save_npz, compressed=False)
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, FIELDS).write_text(json.dumps(kinds, default=as_json))


def load_kinds(folder: StrPath) -> list[Evidence]:
    @cache
    def array(name: str) -> np.ndarray | sparse.csr_array:
        return (sparse.load_npz if name.endswith(".npz") else np.load)(Path(folder, name))

    def from_json(value: dict[str, Any]) -> Any:
        match value:
            case {"class": name, "fields": fields}:
                restored = object.__new__(CLASSES[name])
                vars(restored).update(fields)
                return restored
            case {"texts": texts}:
                return np.array(texts, object)
            case {"file": name}:
                return array(name)
        return value

    return json.loads(Path(folder, FIELDS).read_text(), object_hook=from_json)
