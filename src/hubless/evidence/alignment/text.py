"""A corpus as the aligners see it: its content words, in order."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.evidence.sound import Sound
from hubless.languages.tokens import CONTENT, Pos
from hubless.terms.spans import span_places

ALIGNED = (*CONTENT, Pos.NUMBER, Pos.PREFIX, Pos.FUNCTION_NOUN)
SOUNDED = 20_000  # the commonest words of each side are compared by sound


class Text(NamedTuple):
    store: TokenStore
    keys: list[str]  # of the distinct words
    readings: list[list[str]]
    positions: np.ndarray  # in the store, of each word of the text
    words: np.ndarray

    @classmethod
    def of(cls, store: TokenStore) -> "Text":
        word_of_type, keys, _ = store.words(store.is_any(ALIGNED))
        commonest_last = np.argsort(store.counts, kind="stable").tolist()
        usual = dict(zip(word_of_type[commonest_last].tolist(), commonest_last, strict=True))
        types = [usual[word] for word in range(len(keys))]
        readings = [[store.readings[t] or store.surfaces[t]] for t in types]
        words = word_of_type[store.tokens]
        return cls(store, keys, readings, np.flatnonzero(words >= 0), words[words >= 0])

    def within(self, spans: np.ndarray) -> np.ndarray:
        """Spans of tokens as spans of `words`."""
        return self.positions.searchsorted(spans)

    def word_sets(self, spans: np.ndarray) -> sparse.csr_array:
        """A row of ones for the words of each span of tokens."""
        starts, ends = self.within(spans).T
        rows = np.arange(len(spans)).repeat(ends - starts)
        places = span_places(starts, ends)[0]
        entries = np.ones(len(rows), np.float32), (rows, self.words[places])
        return sparse.csr_array(entries, shape=(len(spans), len(self.keys))).sign()


def span_around(spans: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Which of the spans has each of these stretches inside it, or -1."""
    by_start = np.argsort(spans[:, 0], kind="stable")
    found = by_start[spans[by_start, 0].searchsorted(starts, "right") - 1]
    inside = (spans[found, 0] <= starts) & (starts < ends) & (ends <= spans[found, 1])
    return np.where(inside, found, -1)


def _commonest(text: Text) -> Text:
    return text._replace(keys=text.keys[:SOUNDED], readings=text.readings[:SOUNDED])


def evident_pairs(source: Text, target: Text) -> np.ndarray:
    """The words that are spelt or read alike in both languages: numbers, names and loans."""
    number = {key: word for word, key in enumerate(target.keys)}
    same = [(word, number[key]) for word, key in enumerate(source.keys) if key in number]
    alike = Sound(_commonest(source), _commonest(target)).sure_pairs()
    return np.unique(np.vstack([np.array(same, int).reshape(-1, 2), alike]), axis=0)
