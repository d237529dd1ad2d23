"""Apply what the user has settled to a ranking. Words match by key, and keep their spelling."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from hubless.formats.decisions import ACCEPTED, NOT_A_TERM, PREFERRED, REJECTED, Decision
from hubless.formats.suggestions import DICTIONARY, Answers, RankedTable, Suggestion
from hubless.terms.settled import Pair, histories

Key = Callable[[str], str]
Barred = dict[str, set[str]]  # candidates' keys by the term's; those under "" go with every term


class Edits:
    """One language's words, as the user has dismissed or corrected them."""

    def __init__(self, key: Key, decisions: Sequence[Decision]) -> None:
        """Only the decisions with a word in `term` are about this language."""
        dismissed = {key(d.term) for d in decisions if d.term and d.choice == NOT_A_TERM}
        corrections = {key(d.term): d.correction for d in decisions if d.term and d.correction}
        self.edited_keys = dismissed | {*map(key, corrections.values())}
        self.is_dismissed = lambda word: key(word) in dismissed
        self.spelling = lambda word: corrections.get(key(word)) or word
        self.key = cache(lambda word: key(self.spelling(word)))


class Review:
    """The decisions that count. `keys` match each side's words; synonyms have one side."""

    def __init__(self, decisions: Sequence[Decision], keys: Sequence[Key]) -> None:
        self.both_ways = len(keys) == 1
        self.disagreements: list[tuple[Decision, Decision]] = []  # the winner, and the loser

        # Words come first, since a correction changes which pairs are the same.
        on_words = [d for d in decisions if not (d.term and d.candidate)]
        self.on_words = self._newest(on_words, lambda d: (keys[0](d.term), keys[-1](d.candidate)))
        self.source = self.target = Edits(keys[0], self.on_words)
        if not self.both_ways:  # a decision on a candidate was made before the sides were swapped
            self.target = Edits(keys[1], [d.turned() for d in self.on_words])
        on_pairs = [d for d in decisions if d.term and d.candidate]
        self.on_pairs = self._newest(on_pairs, self._pair_key)

    def _pair_key(self, decision: Decision) -> Hashable:
        keys = self.source.key(decision.term), self.target.key(decision.candidate)
        return frozenset(keys) if self.both_ways else keys

    def _newest(
        self, decisions: list[Decision], about: Callable[[Decision], Hashable]
    ) -> list[Decision]:
        """The last word on each thing, oldest first. Whoever it overrules is noted."""
        counting: list[Decision] = []
        for history in histories(decisions, about):
            newest = history[-1]
            last_words = {d.reviewer or d.file: d for d in history}.values()
            self.disagreements += [(newest, d) for d in last_words if d.is_overruled_by(newest)]
            counting += self._by_spelling(history) if all(newest.pair) else [newest]
        return sorted(counting, key=lambda decision: decision.time)

    def _by_spelling(self, history: list[Decision]) -> Iterable[Decision]:
        """The newest reviewer may tell spellings apart: "Settings" is right, "setting" is not."""
        newest, key = history[-1], self.source.key
        own = [d for d in history if d.reviewer == newest.reviewer]
        own = [d for d in own if key(d.term) == key(newest.term)]  # not the synonym's other way
        return {d.candidate: d for d in own}.values() if newest.reviewer else [newest]

    def pairs(self, *choices: str) -> list[Pair]:
        return [decision.pair for decision in self.on_pairs if decision.choice in choices]


class Settling:
    """A ranking under the user's list (`offered`), and under their review too (`apply`)."""

    def __init__(
        self, ranked: RankedTable, listed: Iterable[Pair], forbidden: Sequence[Pair], review: Review
    ) -> None:
        self.ranked, self.source, self.target = ranked, review.source, review.target
        self.both_ways, self._forbidden = review.both_ways, set(forbidden)
        self._listed = dict.fromkeys(pair for pair in listed if not self.is_forbidden(*pair))
        self._listed_terms = {term for term, _ in self._listed}
        self._ranked_spellings = defaultdict(list)
        for term in ranked.best:
            self._ranked_spellings[self.source.key(term)].append(term)

        accepted, rejected = review.pairs(ACCEPTED, PREFERRED), review.pairs(REJECTED)
        self._known = self._by_term(self._listed)
        self._preferred = self._by_term(reversed(review.pairs(PREFERRED)))
        self._accepted = self._by_term(self._each_way(accepted))
        # A known synonym keeps its direction, so the other one is not suggested either.
        self._in_list = self._barred([*self._listed, *forbidden])
        self._rejected, self._decided = self._barred(rejected), self._barred(accepted + rejected)
        self._settled_terms = {*self._in_list, *self._decided, *self.source.edited_keys}
        self._settled_candidates = self.target.edited_keys | self._in_list.get("", set())

    def is_forbidden(self, term: str, candidate: str) -> bool:
        """By exact text, since a term base may allow one spelling and forbid another."""
        return (term, candidate) in self._forbidden or ("", candidate) in self._forbidden

    def offered(self, term: str) -> Answers:
        """What there is to review: the list's entries, then the suggestions that it leaves open."""
        suggested = self._without(self._in_list, term, self.ranked.answers(term))
        return self._known.get(term, []) + suggested

    def apply(self) -> dict[str, Answers | None]:
        """Each headword's answers, or None where the ranking's stand. Unranked terms come last."""
        answers: dict[str, Answers | None] = {}
        for term in {**self.ranked.best, **self._preferred, **self._known, **self._accepted}:
            if self._is_untouched(term):
                answers[term] = None
            elif not self.source.is_dismissed(term):
                headword = self.source.spelling(term)  # which another term may have too
                group = self._tidied(headword, (answers.get(headword) or []) + self._reviewed(term))
                if group or term in self.ranked.best:
                    answers[headword] = group
        return answers

    def _is_untouched(self, term: str) -> bool:
        if self.source.key(term) in self._settled_terms:
            return False
        candidates, settled = self.ranked.candidates(term), self._settled_candidates
        if settled and not settled.isdisjoint(map(self.target.key, candidates)):
            return False
        return len(set(candidates)) == len(candidates)  # two terms may share a name

    def _reviewed(self, term: str) -> Answers:
        known = self._without(self._rejected, term, self._known.get(term, []))
        suggested = [answer for answer in self.offered(term) if not answer.is_settled]
        undecided = self._without(self._decided, term, suggested)
        return [*self._preferred.get(term, []), *known, *self._accepted.get(term, []), *undecided]

    def _tidied(self, headword: str, group: Answers) -> Answers:
        """Best first, each candidate once, in the user's spelling and with its new rank."""
        found: dict[str, Suggestion] = {}
        for answer in sorted(group, key=lambda s: (-s.confidence, not s.is_settled)):
            candidate, rank = self.target.spelling(answer.candidate), len(found) + 1
            is_itself = self.both_ways and candidate == headword
            if not (candidate in found or is_itself or self.target.is_dismissed(answer.candidate)):
                found[candidate] = Suggestion(headword, rank, candidate, *answer[3:])
        return [*found.values()]

    def _by_term(self, pairs: Iterable[Pair]) -> dict[str, Answers]:
        """Settled pairs as answers to the ranked terms of their key, or else to their own word."""
        answers = defaultdict(list)
        for word, candidate in pairs:
            terms, status = self._ranked_spellings.get(self.source.key(word), []), ACCEPTED
            if (word, candidate) in self._listed:
                # A term that the list has takes no other spelling's entries: Windows is no window.
                terms = [term for term in terms if term == word or term not in self._listed_terms]
                status = DICTIONARY
            if not self.is_forbidden(word, candidate):
                for term in terms or [word]:
                    answers[term].append(Suggestion(term, 0, candidate, 1.0, status))
        return answers

    def _each_way(self, pairs: list[Pair]) -> list[Pair]:
        return [way for a, b in pairs for way in [(a, b), (b, a)]] if self.both_ways else pairs

    def _barred(self, pairs: list[Pair]) -> Barred:
        barred = defaultdict(set)
        for term, candidate in self._each_way(pairs):
            barred[self.source.key(term)].add(self.target.key(candidate))
        return barred

    def _without(self, barred: Barred, term: str, group: Answers) -> Answers:
        own, everywhere = barred.get(self.source.key(term), ()), barred.get("", ())
        if not (own or everywhere):
            return group
        key = self.target.key
        return [s for s in group if (k := key(s.candidate)) not in own and k not in everywhere]
