"""The page on which a person accepts, rejects and corrects suggestions."""

import hashlib
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from hubless.formats.decisions import UNDONE, Decision
from hubless.formats.pages import render
from hubless.formats.suggestions import DICTIONARY, GENERAL, Answers, Suggestion
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.report.product import Product
from hubless.terms.examples import ExampleFinder, aligned_examples

MOST_TERMS = 20_000
MOST_BYTES = 12_000_000  # of data, of which the terms may take half and sentences the rest
LEAST_CHANCE = 0.02  # below it, a candidate is behind "more"
PROJECT_FILE = ".project.json"


def write_review_page(
    path: StrPath, product: Product, *, title: str, notice: str = "", measured: bool
) -> None:
    """`measured` says whether known pairs set the confidence."""
    settling = product.settling
    undone = [d for d in settling.settled.decisions if d.verdict == UNDONE]
    given = [*settling.on_words, *settling.on_pairs]
    carried = [decision[:-1] for decision in given + undone]  # into the next download
    spellings = _listed_spellings(product, {d.term for d in given})
    decisions = [d._replace(term=spellings.get(d.term, d.term)) for d in given]
    groups = _shown_groups(product, decisions, Room((MOST_BYTES - _size(carried)) / 2))
    source, target = product.finders(
        groups, {s.candidate for s in chain(*groups.values())} | {d.candidate for d in decisions}
    )
    candidates: dict[str, int] = {}
    reasons: dict[str, int] = {}

    def pair(s: Suggestion) -> list[Any]:
        why = [reasons.setdefault(part, len(reasons)) for part in s.why.split("; ") if part]
        value = None if s.status == DICTIONARY else s.confidence
        return [candidates.setdefault(s.candidate, len(candidates)), value, *why]

    terms = [
        (term, source.count(term), _remark(product, term), [*map(pair, group)])
        for term, group in groups.items()
    ]
    for decision in decisions:
        candidates.setdefault(decision.candidate, len(candidates))
    data = {
        "project": _project_name(Path(path), title, product),
        "header": product.subject.header,
        "bothWays": product.both_ways,
        "leastChance": LEAST_CHANCE,
        "leastExported": product.settings["min_confidence"],
        "decisions": carried,
        "spellings": [*spellings.items()],
        "terms": terms,
        "candidates": [(word, target.count(word)) for word in candidates],
        "reasons": [*reasons],
    }
    room = Room(MOST_BYTES - _size(data))
    examples = [*filter(None, map(room.take, _examples(groups, decisions, source, target, room)))]
    render(
        "review.html",
        path,
        title=title,
        notice=notice,
        subject=product.subject,
        measured=measured,
        terms_left_out=len(product.ranked.keys() - groups.keys()),
        examples_left_out=room.is_full,
        review=data | {"examples": examples},
    )


class Room:
    """The bytes that are left on the page."""

    def __init__(self, size: float) -> None:
        self.left, self.is_full = size, False

    def take(self, value: Any) -> Any:
        """The value, unless it does not fit."""
        self.left -= _size(value)
        self.is_full = self.left < 0
        return None if self.is_full else value


def _size(value: object) -> int:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return len(text.encode()) + len("u003c") * sum(map(text.count, "<>&'"))  # these are escaped


def _listed_spellings(product: Product, terms: set[str]) -> dict[str, str]:
    """How the page lists each decided term that the ranking does not spell so."""
    key, unlisted = product.settling.source.found_key, terms - product.ranked.keys()
    listed = {key(term): term for term in product.ranked} if unlisted else {}
    return {term: listed.setdefault(key(term), term) for term in sorted(unlisted)}


def _shown_groups(product: Product, decisions: list[Decision], room: Room) -> dict[str, Answers]:
    """As many terms as fit, by preference the decided and the exported, in the ranking's order."""
    settling, ranked, key = product.settling, product.ranked, product.settling.target.key
    decided = {d.term: None for d in decisions if d.term}
    spellings = {(d.term, key(d.candidate)): d.candidate for d in decisions}
    exact = {d[:2] for d in decisions}

    def as_decided(term: str, word: str) -> str:
        return word if (term, word) in exact else spellings.get((term, key(word)), word)

    listed = [pair for pair in product.entries if not settling.is_forbidden(*pair)]
    entries = settling.place(
        [Suggestion(term, 0, word, 1, DICTIONARY) for term, word in listed], ranked | decided
    )
    exported = (term for term, group in ranked.items() if product.exported(group[:1]))
    groups: dict[str, Answers] = {}
    for term in [*dict.fromkeys([*decided, *exported, *ranked])][:MOST_TERMS]:
        group = settling.without(settling.forbidden, term, ranked.get(term, []))
        if known := entries.get(term):
            keys = {key(entry.candidate) for entry in known}
            group = known + [s for s in group if key(s.candidate) not in keys]
        if term in decided:
            group = [s._replace(candidate=as_decided(term, s.candidate)) for s in group]
        room.take([term, *((s.candidate, s.confidence) for s in group)])
        if room.is_full:
            break
        groups[term] = group
    return {term: groups[term] for term in chain(ranked, decided) if term in groups}


def _remark(product: Product, term: str) -> str:
    """`general`, or why the term has no answer."""
    is_general = any(s.status == GENERAL for s in product.ranked.get(term, [])[:1])
    return GENERAL if is_general else product.reasons.get(term, "")


def _examples(
    groups: dict[str, Answers],
    decisions: list[Decision],
    source: ExampleFinder,
    target: ExampleFinder,
    room: Room,
) -> Iterator[tuple]:
    """(term, candidate, sentences) while they fit. One word is "" unless they are aligned."""
    likely = [d[:2] for d in decisions if d.accepts]
    unlikely: list[tuple[str, str]] = []
    for term, group in groups.items():
        shown = max(1, sum(s.confidence >= LEAST_CHANCE for s in group))
        likely += [(term, ""), *((term, s.candidate) for s in group[:shown])]
        unlikely += [(term, s.candidate) for s in group[shown:]]
    seen = set()
    for term, candidate in chain(likely, unlikely):
        if room.is_full:
            return
        if not candidate:
            yield term, "", source.examples(term)
        elif aligned := aligned_examples(source, term, target, candidate):
            yield term, candidate, aligned
        if candidate and candidate not in seen:
            seen.add(candidate)
            yield "", candidate, target.examples(candidate)


def _project_name(page: Path, title: str, product: Product) -> str:
    """What a browser files decisions under: a digest of where the page was first written.

    That place is noted beside the page. A moved folder keeps it, and a copy gets its own.
    """
    note, here = page.with_name(PROJECT_FILE), str(page.resolve())
    places = read_json(note) if note.exists() else {"first": here, "last": here}
    if places["last"] != here and Path(places["last"]).with_name(PROJECT_FILE).exists():
        places["first"] = here
    write_json(note, places | {"last": here})
    languages = [product.sides[0].store.language, product.sides[-1].store.language]
    identity = repr((places["first"], title, *languages, f"{product.subject.branch}.decisions"))
    return hashlib.sha256(identity.encode()).hexdigest()[:10]
