"""The stored form of the frequent nouns of one side, with their context vectors."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.formats.tables import StrPath


class ContextVectors(NamedTuple):
    keys: list[str]  # the frequent nouns, sorted
    vectors: sparse.csr_array

    def rows(self, keys: Iterable[str]) -> list[int]:
        return [bisect_left(self.keys, key) for key in keys]

    def save(self, path: StrPath) -> None:
        rows = self.vectors
        keys = np.frombuffer("\n".join(self.keys).encode(), np.uint8)
        np.savez(path, keys=keys, data=rows.data, indices=rows.indices, indptr=rows.indptr)

    @classmethod
    def load(cls, path: StrPath) -> "ContextVectors":
        with np.load(path) as file:
            keys = [*filter(None, file["keys"].tobytes().decode().split("\n"))]
            shape = len(keys), int(file["indices"].max(initial=0)) + 1
            rows = sparse.csr_array((file["data"], file["indices"], file["indptr"]), shape=shape)
        return cls(keys, rows)
