"""The page on which a person accepts, rejects and corrects suggestions."""

import hashlib
import json
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from hubless.formats.decisions import UNDONE, Decision
from hubless.formats.pages import render
from hubless.formats.suggestions import DICTIONARY, GENERAL, Answers, Suggestion
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.report.product import Product
from hubless.terms.examples import Concordance, aligned_examples
from hubless.terms.settled import Pair

MOST_TERMS = 20_000
MOST_BYTES = 14_000_000
QUOTED = (20_000, 10_000, 3_000, 0)  # pairs with sentences: the first number that fits
SENTENCES = 2  # for each word
LEAST_CHANCE = 0.02  # below it, a candidate is behind "more"
PROJECT_FILE = ".project.json"


def write_review_page(
    path: StrPath, product: Product, *, title: str, notice: str = "", measured: bool
) -> None:
    """`measured` says whether known pairs set the confidence."""
    settling = product.settling
    undone = [d for d in settling.settled.decisions if d.verdict == UNDONE]
    given = [*settling.on_words, *settling.on_pairs]
    spellings = _listed_spellings(product, {d.term for d in given})
    decisions = [d._replace(term=spellings.get(d.term, d.term)) for d in given]
    groups = _shown_groups(product, decisions)
    pairs = _likeliest_first(groups, decisions)
    source, target = product.concordances(pairs)
    reasons: dict[str, int] = {}

    def row(s: Suggestion) -> list[Any]:
        """The candidate and the reasons are given by number, since they recur."""
        why = [reasons.setdefault(part, len(reasons)) for part in s.why.split("; ") if part]
        return [target.row[s.candidate], None if s.status == DICTIONARY else s.confidence, *why]

    terms = [
        (term, source.count[term], _remark(product, term), [*map(row, group)])
        for term, group in groups.items()
    ]
    data = {
        "project": _project_name(Path(path), title, product),
        "header": product.subject.header,
        "bothWays": product.both_ways,
        "leastChance": LEAST_CHANCE,
        "leastExported": product.settings["min_confidence"],
        "decisions": [decision[:-1] for decision in given + undone],  # without their files
        "spellings": [*spellings.items()],
        "terms": terms,
        "candidates": [*target.count.items()],
        "reasons": [*reasons],
    }
    for quoted in QUOTED:
        data["examples"] = _examples(source, target, product.aligned, pairs[:quoted])
        if len(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()) < MOST_BYTES:
            break
    render(
        "review.html",
        path,
        title=title,
        notice=notice,
        subject=product.subject,
        measured=measured,
        terms_left_out=len(product.ranked.keys() - groups.keys()),
        examples_left_out=len(pairs) > quoted,
        review=data,
    )


def _listed_spellings(product: Product, terms: set[str]) -> dict[str, str]:
    """How the page lists each decided term that the ranking does not spell so."""
    key, unlisted = product.sides[0].key, terms - product.ranked.keys()
    listed = {key(term): term for term in product.ranked} if unlisted else {}
    return {term: listed.setdefault(key(term), term) for term in sorted(unlisted)}


def _shown_groups(product: Product, decisions: list[Decision]) -> dict[str, Answers]:
    """The terms that fit, by preference the decided and the exported, in the ranking's order."""
    settling, ranked, key = product.settling, product.ranked, product.settling.target.key
    decided = {d.term: None for d in decisions if d.term}
    spellings = {(d.term, key(d.candidate)): d.candidate for d in decisions}
    exact = {d[:2] for d in decisions}

    def as_decided(term: str, word: str) -> str:
        """The page matches by text, so a candidate takes the spelling of its decision."""
        return word if (term, word) in exact else spellings.get((term, key(word)), word)

    listed = [pair for pair in product.listed if not settling.is_forbidden(*pair)]
    placed = settling.place(
        [Suggestion(term, 0, word, 1, DICTIONARY) for term, word in listed], ranked | decided
    )
    exported = (term for term, group in ranked.items() if product.exported(group[:1]))
    groups: dict[str, Answers] = {}
    for term in [*dict.fromkeys([*decided, *exported, *ranked])][:MOST_TERMS]:
        group = settling.without(settling.forbidden, term, ranked.get(term, []))
        if known := placed.get(term):
            keys = {key(entry.candidate) for entry in known}
            group = known + [s for s in group if key(s.candidate) not in keys]
        if term in decided:
            group = [s._replace(candidate=as_decided(term, s.candidate)) for s in group]
        groups[term] = group
    return {term: groups[term] for term in chain(ranked, decided) if term in groups}


def _remark(product: Product, term: str) -> str:
    """`general`, or why the term has no answer."""
    is_general = any(s.status == GENERAL for s in product.ranked.get(term, [])[:1])
    return GENERAL if is_general else product.why_unanswered.get(term, "")


def _likeliest_first(groups: dict[str, Answers], decisions: list[Decision]) -> list[Pair]:
    """Every pair of the page, in the order of its claim to sentences. A term alone goes with ""."""
    likely, unlikely = [d[:2] for d in decisions], []
    for term, group in groups.items():
        shown = max(1, sum(s.confidence >= LEAST_CHANCE for s in group))
        likely += [(term, s.candidate) for s in group[:shown]] or [(term, "")]
        unlikely += [(term, s.candidate) for s in group[shown:]]
    return [*dict.fromkeys(likely + unlikely)]


def _examples(
    source: Concordance, target: Concordance, aligned: np.ndarray, pairs: list[Pair]
) -> list:
    """(term, candidate, sentences). One of the words is "" unless the sentences are aligned."""
    terms = source.examples((term for term, _ in pairs), SENTENCES)
    candidates = target.examples((candidate for _, candidate in pairs), SENTENCES)
    both = aligned_examples(source, target, aligned, pairs)
    return [
        *((term, "", sentences) for term, sentences in terms.items()),
        *(("", candidate, sentences) for candidate, sentences in candidates.items()),
        *((*pair, sentences) for pair, sentences in both.items()),
    ]


def _project_name(page: Path, title: str, product: Product) -> str:
    """What a browser files decisions under: a digest of where the page was first written.

    That place is noted beside the page. A moved folder keeps it, and a copy gets its own.
    """
    note, here = page.with_name(PROJECT_FILE), str(page.resolve())
    places = read_json(note) if note.exists() else {"first": here, "last": here}
    if places["last"] != here and Path(places["last"]).with_name(PROJECT_FILE).exists():
        places["first"] = here
    write_json(note, places | {"last": here})
    key = f"{product.subject.branch}.decisions"
    identity = repr((places["first"], title, *product.languages, key))
    return hashlib.sha256(identity.encode()).hexdigest()[:10]
