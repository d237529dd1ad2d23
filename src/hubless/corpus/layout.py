"""Where a store's text came from: its segments, their files, and the units of memories."""

from pathlib import Path

import numpy as np

from hubless.formats.tables import StrPath, read_json


class Layout:
    """A segment is a paragraph, line, table cell or memory unit, and holds whole sentences."""

    def __init__(self, store_folder: StrPath) -> None:
        folder = Path(store_folder)
        self.segments: np.ndarray  # offsets into the tokens, one more than there are segments
        self.units: np.ndarray  # equal for the two sides of a translation unit; else 0
        self.files: np.ndarray  # each segment's place in `names`
        self.names: list[str]
        if (folder / "names.json").exists():
            self.segments, self.units, self.files = (
                np.load(folder / f"{name}.npy") for name in ("segments", "units", "files")
            )
            self.names = read_json(folder / "names.json")
        else:  # format 1 kept sentences alone
            self.segments = np.load(folder / "sentences.npy")
            self.units = self.files = np.zeros(len(self.segments) - 1, np.int64)
            self.names = [""]

    def name_at(self, token_position: int) -> str:
        """The name of the file that holds a token."""
        return self.names[self.files[self.segments.searchsorted(token_position, "right") - 1]]
