"""The token store: the one hand-over between reading a corpus and counting in it.

A folder holds `types.json` (each distinct token), `tokens.npy` (type ids, with END after every
sentence), `counts.npy` (per type), and `sentences.npy` and `documents.npy` (offsets into tokens).
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_json
from hubless.languages.keys import fold, normalise, separator
from hubless.languages.tokens import NOUNS, Pos

FORMAT_VERSION = 2  # adds what `Layout` reads to format 1, whose arrays are all that is used here
TOKENS_PER_CHUNK = 2_000_000


class TokenStore:
    def __init__(self, folder: StrPath) -> None:
        folder = Path(folder)
        types = read_json(folder / "types.json")
        if types["version"] not in range(1, FORMAT_VERSION + 1):
            raise InputError(
                f"{folder} has store format {types['version']}, and this Hubless reads "
                f"1 to {FORMAT_VERSION}. Upgrade Hubless, or delete the folder to build it again."
            )
        self.language: str = types["language"]
        self.verbatim: bool = types["verbatim"]  # `tokens` input: no folding, no compounds
        self.surfaces: list[str] = types["surface"]
        self.bases: list[str] = types["base"]
        self.readings: list[str] = types["reading"]
        self.pos = np.array(types["pos"], np.uint8)
        self.spaced = np.array(types["spaced"], bool)
        self.tokens, self.counts, self.sentences, self.documents = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("tokens", "counts", "sentences", "documents")
        )

    def is_any(self, classes: Iterable[Pos]) -> np.ndarray:
        """For each type, whether it has one of these classes."""
        return np.isin(self.pos, list(classes))

    def chunks(self) -> Iterator[tuple[int, np.ndarray]]:
        """The tokens in bounded runs of whole sentences, each with its offset."""
        marks = np.arange(0, len(self.tokens), TOKENS_PER_CHUNK)
        edges = np.unique([*self.sentences[self.sentences.searchsorted(marks)], len(self.tokens)])
        for start, end in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True):
            yield start, self.tokens[start:end]

    def text(self, start: int, end: int) -> str:
        """The tokens from start to end, as they were written."""
        types = self.tokens[start:end].tolist()
        return "".join(" " * int(self.spaced[t]) + self.surfaces[t] for t in types)

    @cached_property
    def folded_surfaces(self) -> list[str]:
        return [fold(surface, self.language) for surface in self.surfaces]

    @cached_property
    def keys(self) -> list[str]:
        """For each type, the word that it is a form of."""
        if self.verbatim:
            return self.bases
        forms = zip(self.bases, self.surfaces, self.folded_surfaces, strict=True)
        return [
            (folded if base == surface else fold(base, self.language)) or base
            for base, surface, folded in forms
        ]

    def words(self, wanted: np.ndarray) -> tuple[np.ndarray, list[str], np.ndarray]:
        """Group the wanted types by key, commonest first: each type's word or -1, keys, counts."""
        numbers: dict[str, int] = {}
        types = np.flatnonzero(wanted)
        group = np.array(
            [numbers.setdefault(self.keys[t], len(numbers)) for t in types.tolist()], int
        )
        counts = np.bincount(group, self.counts[types]).astype(np.int64)
        order = np.argsort(-counts, kind="stable")
        word_of_type = np.full(len(wanted), -1, np.int32)
        word_of_type[types] = np.argsort(order)[group]
        keys = list(numbers)
        return word_of_type, [keys[number] for number in order.tolist()], counts[order]

    @cached_property
    def _key_of_form(self) -> dict[str, str]:
        """A form's word: as a noun if it ever is one, else as it is most often used."""
        best_last = np.lexsort((self.counts, self.is_any(NOUNS))).tolist()
        known = {} if self.verbatim else {key: key for key in self.keys}
        return known | {self.folded_surfaces[t]: self.keys[t] for t in best_last}

    @cached_property
    def _known_keys(self) -> frozenset[str]:
        return frozenset(self.keys)

    def key(self, typed: str) -> str:
        """The key of a word or phrase as a user typed it: `Stem Cells` gives `stem cell`."""
        if self.verbatim and typed in self._known_keys:
            return typed
        folded = fold(typed, self.language)
        if not self.verbatim and not separator(self.language):
            return folded
        if folded in self._key_of_form:
            return self._key_of_form[folded]
        from hubless.languages.english import WORD, noun_base  # slow to import, and seldom needed

        english = self.language == "en"
        if english and not self.verbatim:  # cut as the corpus was: Crohn, 's, disease
            folded = fold(" ".join(WORD.findall(normalise(typed))), self.language)
        start, space, last = folded.rpartition(" ")
        if english and last not in self._key_of_form:
            last = noun_base(last)
        return start + space + self._key_of_form.get(last, last)
