"""Apply what the user has settled to a ranking. Words match by key, and keep their spelling."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache

from hubless.formats.decisions import (
    CORRECTED,
    NOT_A_TERM,
    PREFERRED,
    REJECTED,
    Decision,
)
from hubless.formats.suggestions import ACCEPTED, DICTIONARY, Answers, Suggestion
from hubless.terms.decided import histories, overruled
from hubless.terms.settled import Pair, Settled


class Words:
    """One language's words, some of which the user has dismissed or corrected."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self.found_key = cache(key)  # of a word as it was found
        self.key = cache(lambda word: self.found_key(self.spelling(word)))  # as it was corrected
        self.dismissed: set[str] = set()
        self.corrections: dict[str, str] = {}

    def take(self, word: str, decision: Decision) -> None:
        if decision.verdict == NOT_A_TERM:
            self.dismissed.add(self.found_key(word))
        elif decision.verdict == CORRECTED:
            self.corrections[self.found_key(word)] = decision.correction
            self.key.cache_clear()

    @property
    def are_edited(self) -> bool:
        return bool(self.dismissed or self.corrections)

    def spelling(self, word: str) -> str:
        return self.corrections.get(self.found_key(word), word) if self.corrections else word

    def is_dismissed(self, word: str) -> bool:
        return bool(self.dismissed) and self.found_key(word) in self.dismissed


class Settling:
    """For synonyms, `source` is `target`, and a decision holds both ways."""

    def __init__(self, settled: Settled, source: Words, target: Words) -> None:
        self.source, self.target, self.both_ways = source, target, source is target
        self.settled = settled
        self.disagreements: list[tuple[Decision, Decision]] = []  # the winner, and the loser

        on_words = [d for d in settled.decisions if not (d.term and d.candidate)]
        self.on_words = self._standing(on_words, self._word_of)
        for decision in self.on_words:
            (source if decision.term else target).take(
                decision.term or decision.candidate, decision
            )
        on_pairs = [d for d in settled.decisions if d.term and d.candidate]
        self.on_pairs = self._standing(on_pairs, self._pair_of)

        # By a term's key; that of "" holds for every term.
        self.rejected = self._candidate_keys(d[:2] for d in self._directed(REJECTED))
        self.forbidden = self._candidate_keys(
            [*settled.forbidden, *self._turned(settled.forbidden)]
        )
        self._forbidden_texts = set(settled.forbidden)

    def _word_of(self, decision: Decision) -> Hashable:
        return self.source.found_key(decision.term), self.target.found_key(decision.candidate)

    def _pair_of(self, decision: Decision) -> Hashable:
        keys = self.source.key(decision.term), self.target.key(decision.candidate)
        return frozenset(keys) if self.both_ways else keys

    def _standing(
        self, decisions: list[Decision], about: Callable[[Decision], Hashable]
    ) -> list[Decision]:
        """The newest decision about each thing, oldest first.

        One reviewer may tell spellings apart, with yes to "Settings" and no to "setting".
        """
        standing: list[Decision] = []
        for history in histories(decisions, about):
            newest = history[-1]
            spellings = {
                d.candidate: d
                for d in history
                if newest.reviewer
                and d.reviewer == newest.reviewer
                and self.source.key(d.term) == self.source.key(newest.term)
            }
            standing += spellings.values() or [newest]
            self.disagreements += [(newest, loser) for loser in overruled(history)]
        return sorted(standing, key=lambda decision: decision.time)

    def _directed(self, *verdicts: str) -> Iterator[Decision]:
        for decision in self.on_pairs:
            if decision.verdict in verdicts:
                yield from (decision, decision.turned()) if self.both_ways else (decision,)

    def _turned(self, pairs: Iterable[Pair]) -> list[Pair]:
        return [(b, a) for a, b in pairs] if self.both_ways else []

    def _candidate_keys(self, pairs: Iterable[Pair]) -> dict[str, set[str]]:
        keys = defaultdict(set)
        for term, candidate in pairs:
            keys[self.source.key(term)].add(self.target.key(candidate))
        return dict(keys)

    def is_forbidden(self, term: str, candidate: str) -> bool:
        """By exact text, since a term base may allow one spelling and forbid another."""
        return not self._forbidden_texts.isdisjoint([(term, candidate), ("", candidate)])

    def certain(self, entries: Iterable[Pair]) -> list[Suggestion]:
        """The entries that stand, and the accepted pairs: preferred ones first, else in order."""
        accepted = [d[:2] for d in self._directed(ACCEPTED, PREFERRED)]
        preferred = [d[:2] for d in self.on_pairs[::-1] if d.verdict == PREFERRED]
        respelt = self._candidate_keys(accepted)
        refused = {(self.source.key(d.term), d.candidate) for d in self._directed(REJECTED)}

        def stands(term: str, candidate: str) -> bool:
            term_key, key = self.source.key(term), self.target.key(candidate)
            if key in respelt.get(term_key, ()):
                return (term_key, candidate) not in refused
            return key not in self.rejected.get(term_key, ())

        listed = dict.fromkeys(pair for pair in entries if stands(*pair))
        return [
            Suggestion(pair[0], 0, pair[1], 1.0, DICTIONARY if pair in listed else ACCEPTED)
            for pair in dict.fromkeys([*preferred, *listed, *accepted])
            if not self.is_forbidden(*pair)
        ]

    def without(self, keys: dict[str, set[str]], term: str, group: Answers) -> Answers:
        """The group without the candidates that `keys` has for this term, or for every term."""
        own, everywhere = keys.get(self.source.key(term), ()), keys.get("", ())
        if not own and not everywhere:
            return group
        key = self.target.key
        return [
            s for s in group if key(s.candidate) not in own and key(s.candidate) not in everywhere
        ]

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

    def apply(self, ranked: dict[str, Answers], entries: Sequence[Pair]) -> dict[str, Answers]:
        """Each term's certain answers, then the suggestions that are left, with their confidence.

        `entries` are those of the user's list that are wanted. Unranked terms come last.
        """
        certain = self.certain(entries)
        # A known synonym keeps its direction, so the other one is not suggested.
        taken = self._candidate_keys(
            [*((s.term, s.candidate) for s in certain), *self._turned(entries)]
        )
        placed = self.place(certain, ranked)
        answers: dict[str, Answers] = {}
        for term in dict.fromkeys([*ranked, *placed]):
            if not self.source.is_dismissed(term):
                group = ranked.get(term, [])
                for keys in filter(None, (self.forbidden, self.rejected, taken)):
                    group = self.without(keys, term, group)
                headword = self.source.spelling(term)
                group = [*answers.get(headword, ()), *placed.get(term, ()), *group]
                is_untouched = group == ranked.get(headword) and not self.target.are_edited
                answers[headword] = group if is_untouched else self._listed_under(headword, group)
        return answers

    def _listed_under(self, headword: str, group: Answers) -> Answers:
        """Best first, each candidate once, in the user's spelling and with its new rank."""
        found: dict[str, Suggestion] = {}
        for answer in sorted(group, key=lambda s: (not s.is_settled, -s.confidence)):
            if not self.target.is_dismissed(answer.candidate):
                candidate, rank = self.target.spelling(answer.candidate), len(found) + 1
                if candidate not in found and not (self.both_ways and candidate == headword):
                    unchanged = answer[:3] == (headword, rank, candidate)
                    found[candidate] = (
                        answer if unchanged else Suggestion(headword, rank, candidate, *answer[3:])
                    )
        return list(found.values())
