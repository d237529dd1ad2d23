"""Apply what the user has settled to a ranking. Words match by key, and keep their spelling."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from hubless.formats.decisions import ACCEPTED, NOT_A_TERM, PREFERRED, REJECTED, Decision
from hubless.formats.suggestions import DICTIONARY, Answers, Suggestion
from hubless.terms.settled import Pair, Settled, histories

Key = Callable[[str], str]


class Edits:
    """One language's words, as the user has dismissed or corrected them."""

    def __init__(self, key: Key, decisions: Sequence[Decision]) -> None:
        """Only the decisions with a word in `term` are about this language."""
        dismissed = {key(d.term) for d in decisions if d.term and d.verdict == NOT_A_TERM}
        corrections = {key(d.term): d.correction for d in decisions if d.term and d.correction}
        self.edited_keys = dismissed | {*map(key, corrections.values())}
        self.is_dismissed = cache(lambda word: key(word) in dismissed)
        self.spelling = cache(lambda word: corrections.get(key(word)) or word)
        self.key = cache(lambda word: key(self.spelling(word)))


class Settling:
    """`keys` has each side's way to match words. Synonyms have one, and a pair holds both ways."""

    def __init__(self, settled: Settled, keys: Sequence[Key]) -> None:
        self.settled, self.both_ways = settled, len(keys) == 1
        self.disagreements: list[tuple[Decision, Decision]] = []  # the winner, and the loser
        term_key, candidate_key = cache(keys[0]), cache(keys[-1])

        on_words = [d for d in settled.decisions if not (d.term and d.candidate)]
        words = self._histories(on_words, lambda d: (term_key(d.term), candidate_key(d.candidate)))
        self.on_words = [history[-1] for history in words]
        self.source = self.target = Edits(term_key, self.on_words)
        if not self.both_ways:  # a decision on a candidate was made before the sides were swapped
            self.target = Edits(candidate_key, [d.turned() for d in self.on_words])

        on_pairs = [d for d in settled.decisions if d.term and d.candidate]
        standing = [d for h in self._histories(on_pairs, self._pair_key) for d in self._standing(h)]
        self.on_pairs = sorted(standing, key=lambda decision: decision.time)
        self.forbidden = self._candidate_keys(self._directed(settled.forbidden))
        self._forbidden_texts = set(settled.forbidden)

    def _pair_key(self, decision: Decision) -> Hashable:
        keys = self.source.key(decision.term), self.target.key(decision.candidate)
        return frozenset(keys) if self.both_ways else keys

    def _histories(
        self, decisions: list[Decision], about: Callable[[Decision], Hashable]
    ) -> list[list[Decision]]:
        """This also notes each reviewer whose last word the newest decision overrules."""
        found = histories(decisions, about)
        for *earlier, newest in found:
            last_words = {d.reviewer or d.file: d for d in [*earlier, newest]}.values()
            self.disagreements += [(newest, d) for d in last_words if d.is_overruled_by(newest)]
        return found

    def _standing(self, history: list[Decision]) -> Iterable[Decision]:
        """The newest decision. Its reviewer may tell spellings apart: "Settings", not "setting"."""
        newest, key = history[-1], self.source.key
        own = [d for d in history if d.reviewer == newest.reviewer]
        own = [d for d in own if key(d.term) == key(newest.term)]  # not the synonym's other way
        return {d.candidate: d for d in own}.values() if newest.reviewer else [newest]

    def _directed(self, pairs: Iterable[Pair]) -> list[Pair]:
        return [p for a, b in pairs for p in ([(a, b), (b, a)] if self.both_ways else [(a, b)])]

    def _decided(self, *verdicts: str) -> list[Pair]:
        return self._directed(d[:2] for d in self.on_pairs if d.verdict in verdicts)

    def _candidate_keys(self, pairs: Iterable[Pair]) -> dict[str, set[str]]:
        """By the term's key. Those under "" go with every term."""
        keys = defaultdict(set)
        for term, candidate in pairs:
            keys[self.source.key(term)].add(self.target.key(candidate))
        return dict(keys)

    def is_forbidden(self, term: str, candidate: str) -> bool:
        """By exact text, since a term base may allow one spelling and forbid another."""
        return not self._forbidden_texts.isdisjoint([(term, candidate), ("", candidate)])

    def without(self, barred: dict[str, set[str]], term: str, group: Answers) -> Answers:
        own, everywhere = barred.get(self.source.key(term), ()), barred.get("", ())
        key = self.target.key
        return [s for s in group if (k := key(s.candidate)) not in own and k not in everywhere]

    def place(self, pairs: Answers, terms: Iterable[str]) -> dict[str, Answers]:
        """Each pair under the terms that it is about, or under its own word if there is none.

        A term that the list has exactly takes no other spelling's entries: Windows is no window.
        """
        spellings = defaultdict(list)
        for term in terms:
            spellings[self.source.key(term)].append(term)
        listed = {pair.term for pair in pairs if pair.status == DICTIONARY}
        placed = defaultdict(list)
        for pair in pairs:
            about = spellings.get(self.source.key(pair.term), [])
            if pair.status == DICTIONARY:
                about = [term for term in about if term == pair.term or term not in listed]
            for term in about or [pair.term]:
                placed[term].append(pair)
        return placed

    def apply(self, ranked: dict[str, Answers], listed: Sequence[Pair]) -> dict[str, Answers]:
        """Each headword's certain answers, then the suggestions that are left.

        `listed` is what is wanted of the user's list. Unranked terms come last.
        """
        certain = self._certain(listed)
        # A known synonym keeps its direction, so the other one is not suggested.
        taken = self._directed([*listed, *((s.term, s.candidate) for s in certain)])
        barred = self._candidate_keys(
            [*taken, *self._decided(REJECTED), *self._directed(self.settled.forbidden)]
        )
        placed, answers = self.place(certain, ranked), dict[str, Answers]()
        for term in {**ranked, **placed}:
            group = ranked.get(term, [])
            if self._is_untouched(barred, term, group):
                answers[term] = group
            elif not self.source.is_dismissed(term):
                headword, group = self.source.spelling(term), self.without(barred, term, group)
                group = [*answers.get(headword, []), *placed.get(term, []), *group]
                answers[headword] = self._tidied(headword, group)
        return answers

    def _is_untouched(self, barred: dict[str, set[str]], term: str, group: Answers) -> bool:
        """Most terms are, and passing them over saves seconds."""
        key, keys = self.source.key(term), {self.target.key(s.candidate) for s in group}
        is_decided = key in barred or key in self.source.edited_keys
        has_decided = keys & self.target.edited_keys or keys & barred.get("", set())
        return not (is_decided or has_decided) and len(keys) == len(group)

    def _certain(self, listed: Iterable[Pair]) -> Answers:
        """The listed pairs that stand, and the accepted: preferred ones first, else in order."""
        accepted, rejected = self._decided(ACCEPTED, PREFERRED), self._decided(REJECTED)
        preferred = [d[:2] for d in self.on_pairs[::-1] if d.verdict == PREFERRED]
        accepted_keys, rejected_keys = map(self._candidate_keys, (accepted, rejected))
        rejected_texts = {(self.source.key(term), candidate) for term, candidate in rejected}

        def stands(term: str, candidate: str) -> bool:
            term_key, key = self.source.key(term), self.target.key(candidate)
            if key in accepted_keys.get(term_key, ()):  # in some spelling
                return (term_key, candidate) not in rejected_texts
            return key not in rejected_keys.get(term_key, ())

        standing = dict.fromkeys(pair for pair in listed if stands(*pair))
        return [
            Suggestion(pair[0], 0, pair[1], 1.0, DICTIONARY if pair in standing else ACCEPTED)
            for pair in dict.fromkeys([*preferred, *standing, *accepted])
            if not self.is_forbidden(*pair)
        ]

    def _tidied(self, headword: str, group: Answers) -> Answers:
        """Best first, each candidate once, in the user's spelling and with its new rank."""
        found: dict[str, Suggestion] = {}
        for answer in sorted(group, key=lambda s: (-s.confidence, not s.is_settled)):
            candidate, rank = self.target.spelling(answer.candidate), len(found) + 1
            is_itself = self.both_ways and candidate == headword
            if not (candidate in found or is_itself or self.target.is_dismissed(answer.candidate)):
                found[candidate] = Suggestion(headword, rank, candidate, *answer[3:])
        return [*found.values()]
