"""The token store: the one hand-over between reading a corpus and counting in it.

A folder holds `types.json` (each distinct token), `tokens.npy` (type ids, with END after every
sentence), `counts.npy` (per type), and `sentences.npy` and `documents.npy` (offsets into tokens).
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_json
from hubless.languages import language_for
from hubless.languages.tokens import NOUNS, Pos
from hubless.progress import Progress

FORMAT_VERSION = 2  # adds what `Layout` reads to format 1, whose arrays are all that is used here
TOKENS_PER_CHUNK = 2_000_000
LONGEST_ACRONYM = 4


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
        self._guessed = np.flatnonzero(types.get("guessed", [])).tolist()
        self._language = language_for(self.language)
        self.separator = self._language.separator
        if not self.separator:  # its nouns do not inflect, so a lemma only respells them
            for noun in np.flatnonzero(self.is_any(NOUNS)).tolist():
                self.bases[noun] = self.surfaces[noun]
        self.tokens, self.counts, self.sentences, self.documents = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in ("tokens", "counts", "sentences", "documents")
        )

    def is_any(self, classes: Iterable[Pos]) -> np.ndarray:
        """For each type, whether it has one of these classes."""
        return np.isin(self.pos, list(classes))

    def chunks(self, task: str = "Reading tokens") -> Iterator[tuple[int, np.ndarray]]:
        """The tokens in bounded runs of whole sentences, each with its offset."""
        marks = np.arange(0, len(self.tokens), TOKENS_PER_CHUNK)
        edges = np.unique([*self.sentences[self.sentences.searchsorted(marks)], len(self.tokens)])
        progress = Progress(task, len(self.tokens), "tokens")
        for start, end in pairwise(edges.tolist()):
            yield start, self.tokens[start:end].astype(np.intp)  # the quickest to index with
            progress.advance(end - start)

    def text(self, start: int, end: int) -> str:
        """The tokens from start to end, as they were written."""
        return "".join(map(self.written.__getitem__, self.tokens[start:end].tolist())).rstrip(" ")

    @cached_property
    def written(self) -> list[str]:
        """Each type with the space before it. END stands for the space between sentences."""
        forms = zip(self.spaced.tolist(), self.surfaces, strict=True)
        return [" " * spaced + surface or self.separator for spaced, surface in forms]

    @cached_property
    def capitalised(self) -> np.ndarray:
        return np.array([surface[:1].isupper() for surface in self.surfaces])

    @cached_property
    def acronyms(self) -> np.ndarray:
        return np.array(
            [word.isupper() and 1 < len(word) <= LONGEST_ACRONYM for word in self.surfaces]
        )

    @cached_property
    def folded_surfaces(self) -> list[str]:
        return [*map(self._language.fold, self.surfaces)]

    @cached_property
    def _folded_bases(self) -> list[str]:
        forms = zip(self.bases, self.surfaces, self.folded_surfaces, strict=True)
        return [
            (folded if base == surface else self._language.fold(base)) or base
            for base, surface, folded in forms
        ]

    @cached_property
    def _singulars(self) -> dict[str, str]:
        """The base of each folded form that is ever an inflected noun."""
        forms, bases, types = self.folded_surfaces, self._folded_bases, self.counts.argsort()
        nouns = types[self.is_any(NOUNS)[types]].tolist()
        return {forms[t]: bases[t] for t in nouns if forms[t] and bases[t] != forms[t]}

    def _in_singular(self, folded: str) -> str:
        base = self._singulars.get(folded, folded)
        if " " not in base:
            return base
        return " ".join(self._singulars.get(word, word) for word in base.split())

    @cached_property
    def phrase_words(self) -> list[str]:
        """For each type, what it adds to a phrase's key: itself, folded and in the singular.

        That depends on its spelling alone, so a phrase is found however its words were tagged.
        """
        return [*map(self._in_singular, self.folded_surfaces)]

    @cached_property
    def keys(self) -> list[str]:
        """For each type, the word that it is a form of."""
        if self.verbatim:
            return self.bases
        keys, is_noun = self._folded_bases.copy(), self.is_any(NOUNS)
        for noun in np.flatnonzero(is_noun & ~self.acronyms).tolist():
            keys[noun] = self._in_singular(keys[noun])  # taggers miss a capitalised plural
        function_words = {self.surfaces[t] for t in np.flatnonzero(self.pos == Pos.FUNCTION)}
        for noun in np.flatnonzero(is_noun & self.acronyms).tolist():
            if self.separator and keys[noun] in function_words:
                keys[noun] = self.surfaces[noun]  # WHO is not who
        return keys

    def as_tagged(self) -> "TokenStore":
        """The text as the papers take it: a word's key is the base form that the tagger knows."""
        store = copy(self)
        if not self.verbatim:
            store.keys = self._folded_bases.copy()
            for guessed in self._guessed:
                store.keys[guessed] = self.folded_surfaces[guessed]
        return store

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

    def key_counts(self, classes: Iterable[Pos]) -> Counter[str]:
        """How often each word occurs in one of these classes."""
        _, keys, counts = self.words(self.is_any(classes))
        return Counter(dict(zip(keys, counts.tolist(), strict=True)))

    @cached_property
    def _key_of_form(self) -> dict[str, str]:
        """A form's word: as a noun if it ever is one, else as it is most often used."""
        best_last = np.lexsort((self.counts, self.is_any(NOUNS)))
        surfaces, forms, keys = np.array([self.surfaces, self.folded_surfaces, self.keys], object)
        folded = dict(zip(forms[best_last], keys[best_last], strict=True))
        own = dict(zip(self.keys, self.keys, strict=True))
        if self.verbatim or not self.separator:
            return folded | own
        acronyms = best_last[self.acronyms[best_last]]
        return own | folded | dict(zip(surfaces[acronyms], keys[acronyms], strict=True))

    def key(self, typed: str) -> str:
        """The key of a word or phrase as a user typed it: `Stem Cells` gives `stem cell`."""
        known, language = self._key_of_form, self._language
        if typed in known:
            return known[typed]
        folded = language.fold(typed)
        if folded in known or not self.separator:
            return known.get(folded, folded)
        words = folded.split() if self.verbatim else language.cut(typed)
        if len(words) == 1 and words[0] in known:
            return known[words[0]]
        bases = (word if word in known else language.singular(word) for word in words)
        return self._in_singular(" ".join(bases))
