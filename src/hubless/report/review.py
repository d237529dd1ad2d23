"""The page on which a person accepts, rejects and corrects suggestions."""

import hashlib
from itertools import chain, islice
from pathlib import Path

from hubless.formats.decisions import Decision
from hubless.formats.pages import render
from hubless.formats.suggestions import GENERAL, UNANSWERED, Answers, Suggestion
from hubless.formats.tables import StrPath, read_json, write_json
from hubless.report.product import Product
from hubless.terms.examples import find_examples
from hubless.terms.settled import Pair

MOST_TERMS = 20_000
MOST_BYTES = 14_500_000
QUOTED = (20_000, 10_000, 3_000, 0)  # pairs with sentences: the first number that fits
SENTENCES = 2  # for each word
LEAST_CHANCE = 0.02  # below it, a candidate is behind "more"
PROJECT_FILE = ".project.json"


def write_review_page(
    path: StrPath, product: Product, *, title: str, notice: str = "", measured: bool
) -> None:
    """`measured` says whether known pairs set the confidence."""
    given = [*product.review.on_words, *product.review.on_pairs]
    spellings = _listed_spellings(product, {d.term for d in given})
    decisions = [d._replace(term=spellings.get(d.term, d.term)) for d in given]
    groups = _shown_groups(product, decisions)
    pairs = _likeliest_first(groups, decisions)
    source, target = product.concordances(pairs)
    reasons: dict[str, int] = {}

    def row(s: Suggestion) -> tuple[int, float | None, int]:
        """The candidate and the reason are given by number, since they recur."""
        confidence = None if s.is_settled else s.confidence
        return target.row[s.candidate], confidence, reasons.setdefault(s.why, len(reasons))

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
        "decisions": [decision[:-1] for decision in given + product.undone],  # without their files
        "spellings": [*spellings.items()],
        "terms": terms,
        "candidates": [*target.count.items()],
        "reasons": [*reasons],
    }
    for most in QUOTED:
        examples = find_examples(source, target, product.aligned, pairs[:most], SENTENCES)
        render(
            "review.html",
            path,
            title=title,
            notice=notice,
            measured=measured,
            subject=product.subject,
            terms_left_out=len(product.ranked.best.keys() - groups.keys()),
            examples_left_out=len(pairs) > most,
            review=data | {"examples": [*examples.items()]},
        )
        if Path(path).stat().st_size < MOST_BYTES:
            break


def _listed_spellings(product: Product, terms: set[str]) -> dict[str, str]:
    """How the page lists each decided term that the ranking does not spell so."""
    key, unlisted = product.sides[0].key, terms - product.ranked.best.keys()
    listed = {key(term): term for term in product.ranked.best} if unlisted else {}
    return {term: listed.setdefault(key(term), term) for term in sorted(unlisted)}


def _shown_groups(product: Product, decisions: list[Decision]) -> dict[str, Answers]:
    """The terms that fit, by preference the decided and the exported, in the ranking's order."""
    ranked, key = product.ranked.best, product.review.target.key
    decided = [d.term for d in decisions if d.term]
    exported = [term for term, best in ranked.items() if product.is_likely(best)]
    shown = set(islice(dict.fromkeys(chain(decided, exported, ranked)), MOST_TERMS))
    in_order = [term for term in dict.fromkeys(chain(ranked, decided)) if term in shown]
    groups = {term: product.settling.offered(term) for term in in_order}

    # The page matches by text, so a candidate takes the spelling of its decision.
    exact = {d.pair for d in decisions}
    for term, candidate in (d.pair for d in decisions if d.term in shown and d.candidate):
        for place, s in enumerate(groups[term]):
            if (term, s.candidate) not in exact and key(s.candidate) == key(candidate):
                groups[term][place] = s._replace(candidate=candidate)
    return groups


def _remark(product: Product, term: str) -> str:
    """`general`, or why the term has no answer."""
    best = product.ranked.best.get(term)
    return {GENERAL: GENERAL, UNANSWERED: best.why}.get(best.status, "") if best else ""


def _likeliest_first(groups: dict[str, Answers], decisions: list[Decision]) -> list[Pair]:
    """Every pair of the page, in the order of its claim to sentences. A term alone goes with ""."""
    likely, unlikely = [d.pair for d in decisions], []
    for term, group in groups.items():
        shown = max(1, sum(s.confidence >= LEAST_CHANCE for s in group))
        likely += [(term, s.candidate) for s in group[:shown]] or [(term, "")]
        unlikely += [(term, s.candidate) for s in group[shown:]]
    return likely + unlikely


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
