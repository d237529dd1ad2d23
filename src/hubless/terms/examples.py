"""Real sentences that show words in use, alone or beside their translations."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hubless.corpus.layout import Layout
from hubless.languages.tokens import NOUNS
from hubless.terms.mining import sample_occurrences
from hubless.terms.settled import Pair
from hubless.terms.side import Side

CONSIDERED, SEARCHED = 5, 100  # of a word's occurrences: alone, and for a translation beside it
BEST_LENGTH, MOST_ON_A_SIDE = 20, 30  # tokens
IN_COMPOUND = 1000  # the flaw of a noun beside the word, which outweighs any sentence's length


class Example(NamedTuple):
    before: str
    word: str  # as it stands there
    after: str
    document: str


class Concordance:
    """Where some words stand in a corpus. A place is a row with a start and an end, in tokens."""

    def __init__(self, side: Side, layout: Layout, words: Iterable[str]) -> None:
        self.store, self.layout = side.store, layout
        self.row = {word: row for row, word in enumerate(dict.fromkeys(words))}
        self.occurrences, counts = side.find([*self.row])
        self.count = dict(zip(self.row, counts.tolist(), strict=True))

    def examples(self, words: Iterable[str], most: int) -> dict[str, list[Example]]:
        """The best sentences of each word."""
        distinct = [*dict.fromkeys(words)]
        owners, places = self.sample(distinct, CONSIDERED)
        best = _best(owners, self.flaws(places), most)
        found: dict[str, list[Example]] = {word: [] for word in distinct}
        for owner, example in zip(owners[best].tolist(), self.quote(places[best]), strict=True):
            if example not in (own := found[distinct[owner]]):
                own.append(example)
        return found

    def sample(self, words: Sequence[str], most: int) -> tuple[np.ndarray, np.ndarray]:
        return sample_occurrences(self.occurrences, self.rows(words), most)

    def find_in(self, rows: np.ndarray, segments: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first place of each row's word in its segment, and whether there is one."""
        # With the rows laid end to end, all their occurrences are in one sorted array.
        found, size = self.occurrences.tocoo(), len(self.store.tokens)
        lasts = found.row.astype(np.int64) * size + found.col
        first, beyond = lasts.searchsorted(rows[:, None] * size + segments).T
        there = first < beyond
        ends = found.col[first[there]] + 1
        return np.column_stack([ends - found.data[first[there]], ends]), there

    def rows(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self.row[word] for word in words], np.int64)

    def _sentences(self, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The start and end of the sentence around each place."""
        following = self.store.sentences.searchsorted(places[:, 1])
        return self.store.sentences[following - 1], self.store.sentences[following] - 1

    def flaws(self, places: np.ndarray) -> np.ndarray:
        """Lower for a word outside any compound, and in a sentence of readable length."""
        firsts, lasts = self._sentences(places)
        neighbours = self.store.tokens[places - [1, 0]]
        in_compound = self.store.is_any(NOUNS)[neighbours].any(axis=1)
        return IN_COMPOUND * in_compound + abs(lasts - firsts - BEST_LENGTH)

    def quote(self, places: np.ndarray) -> list[Example]:
        text, examples = self.store.text, []
        for start, end, first, last in np.column_stack([places, *self._sentences(places)]).tolist():
            left, right = max(first, start - MOST_ON_A_SIDE), min(last, end + MOST_ON_A_SIDE)
            word = text(start, end)
            before = "…" * (left > first) + text(left, start) + " " * word.startswith(" ")
            after = text(end, right) + "…" * (right < last)
            document = self.layout.name_at(start)
            examples.append(Example(before.lstrip(), word.lstrip(), after, document))
        return examples


def find_examples(
    source: Concordance, target: Concordance, aligned: np.ndarray, pairs: Sequence[Pair], most: int
) -> dict[Pair, list[Example]]:
    """Sentences for (term, "") and ("", candidate); for a pair, two that translate each other.

    `aligned` has the start and end of each segment in the source, then in the target.
    """
    terms = source.examples((term for term, _ in pairs), most)
    candidates = target.examples((candidate for _, candidate in pairs), most)
    found = {(term, ""): examples for term, examples in terms.items()}
    found |= {("", candidate): examples for candidate, examples in candidates.items()}
    if len(aligned):
        # The search starts from the rarer word, which has fewer places to try.
        forward = [(a, b) for a, b in pairs if source.count[a] <= target.count[b]]
        backward = [(b, a) for a, b in pairs if source.count[a] > target.count[b]]
        turned = _side_by_side(target, source, aligned[:, [2, 3, 0, 1]], backward)
        found |= _side_by_side(source, target, aligned, forward)
        found |= {(a, b): examples[::-1] for (b, a), examples in turned.items()}
    return found


def _side_by_side(
    ours: Concordance, theirs: Concordance, aligned: np.ndarray, pairs: Sequence[Pair]
) -> dict[Pair, list[Example]]:
    owners, places = ours.sample([word for word, _ in pairs], SEARCHED)
    aligned = aligned[aligned[:, 0].argsort()]
    segments = aligned[aligned[:, 0].searchsorted(places[:, 1]) - 1]
    inside = (segments[:, 0] < places[:, 1]) & (places[:, 1] <= segments[:, 1])
    rows = theirs.rows([word for _, word in pairs])[owners[inside]]
    other_places, there = theirs.find_in(rows, segments[inside, 2:])
    owners, places = owners[inside][there], places[inside][there]
    best = _best(owners, ours.flaws(places) + theirs.flaws(other_places), 1)
    quotes = zip(ours.quote(places[best]), theirs.quote(other_places[best]), strict=True)
    return {pairs[owner]: [*two] for owner, two in zip(owners[best], quotes, strict=True)}


def _best(owners: np.ndarray, flaws: np.ndarray, most: int) -> np.ndarray:
    """Where the least flaws of each owner are. `owners` is sorted."""
    return np.lexsort((flaws, owners))[np.arange(len(owners)) - owners.searchsorted(owners) < most]
