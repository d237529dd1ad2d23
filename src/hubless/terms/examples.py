"""Real sentences that show a term in use."""

from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import NOUNS
from hubless.terms.mining import sample_spans

SHOWN, CONSIDERED = 2, 6
BEST_LENGTH = 20  # tokens
MOST_ON_A_SIDE = 25  # tokens

Example = tuple[str, str, str]  # before, the term as it stands there, after


class ExampleFinder:
    def __init__(self, store: TokenStore, occurrences: sparse.csr_array) -> None:
        self.store, self.occurrences = store, occurrences
        self.is_noun = store.is_any(NOUNS)

    def __call__(self, row: int) -> list[Example]:
        """Sentences of readable length, by preference with the term outside any compound."""
        store, options = self.store, []
        spans = sample_spans(self.occurrences, row, CONSIDERED)
        numbers = store.sentences.searchsorted([start for start, _ in spans], "right").tolist()
        for (start, end), number in zip(spans, numbers, strict=True):
            first, last = int(store.sentences[number - 1]), int(store.sentences[number]) - 1
            nested = bool(self.is_noun[store.tokens[start - 1]] or self.is_noun[store.tokens[end]])
            options.append((nested, abs(last - first - BEST_LENGTH), first, start, end, last))
        return [*dict.fromkeys(self._quote(*option[2:]) for option in sorted(options)[:SHOWN])]

    def _quote(self, first: int, start: int, end: int, last: int) -> Example:
        left, right = max(first, start - MOST_ON_A_SIDE), min(last, end + MOST_ON_A_SIDE)
        term = self.store.text(start, end)
        before = "…" * (left > first) + self.store.text(left, start) + " " * term.startswith(" ")
        return before.lstrip(), term.lstrip(" "), self.store.text(end, right) + "…" * (right < last)


class Examples:
    def __init__(self, sides, stores, aligned) -> None:
        self.sides = sides
        self.finders = [ExampleFinder(side.store, side.terms.occurrences) for side in sides]

    def of(self, side: int, word: str) -> list[Example]:
        row = self.sides[side].row(word)
        return [] if row is None else self.finders[side](row)

    def uses(self, term: str, candidate: str) -> tuple[()]:
        return ()
