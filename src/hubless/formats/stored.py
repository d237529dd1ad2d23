"""Keep the library's objects between jobs: their fields as JSON, and a file for each array.

Unlike a pickle, a folder can name only this library's classes, and none of their code is called.
"""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from hubless.formats.tables import StrPath

INDEX = "index.json"
KIND = "\0"  # a key that no user's word can be


def save(value: Any, folder: StrPath) -> None:
    files: dict[int, tuple[str, np.ndarray]] = {}  # by identity, since objects share arrays

    def plain(value: Any) -> Any:
        match value:
            case None | str() | int() | float() | list([str(), *_]):
                return value
            case np.ndarray() if value.dtype == object:
                return {KIND: "texts", "texts": value.tolist()}
            case np.ndarray():
                name, _ = files.setdefault(id(value), (f"{len(files)}.npy", value))
                return {KIND: "array", "file": name}
            case sparse.csr_array():
                parts = plain([value.data, value.indices, value.indptr])
                return {KIND: "sparse", "parts": parts, "shape": value.shape}
            case dict():
                return {key: plain(item) for key, item in value.items()}
            case list() | tuple() if not hasattr(value, "_fields"):
                return [*map(plain, value)]
        return {KIND: f"{type(value).__module__}.{type(value).__name__}"} | plain(_fields(value))

    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, INDEX).write_text(json.dumps(plain(value)))
    for name, array in files.values():
        np.save(Path(folder, name), array, allow_pickle=False)


def _fields(value: Any) -> dict[str, Any]:
    if is_dataclass(value):  # without what it has cached
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value._asdict() if isinstance(value, tuple) else vars(value)  # type: ignore[attr-defined]


def load(folder: StrPath) -> Any:
    """Arrays are mapped into memory, so a job pays only for those that it uses."""

    @cache
    def array(name: str) -> np.ndarray:
        return np.asarray(np.load(Path(folder, name), mmap_mode="c"))

    def restored(value: dict[str, Any]) -> Any:
        match value.pop(KIND, None):
            case None:
                return value
            case "texts":
                return np.array(value["texts"], object)
            case "array":
                return array(value["file"])
            case "sparse":
                return sparse.csr_array(tuple(value["parts"]), shape=value["shape"])
            case name:
                module, _, name = name.removeprefix("hubless.").rpartition(".")
                kind = getattr(import_module(f"hubless.{module}"), name)
        if issubclass(kind, tuple):
            return tuple.__new__(kind, value.values())
        instance = object.__new__(kind)
        vars(instance).update(value)
        return instance

    return json.loads(Path(folder, INDEX).read_text(), object_hook=restored)
