"""What the user hands over: the settled table, the exports, and their summary."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized
from datetime import UTC, datetime
from pathlib import Path

from hubless.formats.decisions import ACCEPTED, PREFERRED, Decision
from hubless.formats.exports import Entry, Use, write_analyser_settings, write_export
from hubless.formats.suggestions import GENERAL, SUGGESTED, UNANSWERED, Answers
from hubless.formats.tables import StrPath, write_json, write_table
from hubless.report.product import Product
from hubless.terms.examples import Example, find_examples

FORMATS = ("xlsx", "tbx", "two_columns", "solr", "sudachi")
BANDS = 5  # of confidence

logger = logging.getLogger(__name__)


def hand_over(product: Product, outputs: Mapping[str, StrPath], headers: Sequence[str]) -> None:
    """Write each format that `outputs` names, and the tables that go with them."""
    ranked, changed = product.ranked, product.settling.apply()
    ranked.write(outputs["table"], [*headers[:3], "confidence", "status", "why"], changed)
    answers = {
        term: _leading(product, term) if group is None else group for term, group in changed.items()
    }
    reasons = {term: best.why for term, best in ranked.best.items() if best.status == UNANSWERED}
    empty = [term for term, group in answers.items() if not group]
    unanswered = [(term, reasons.get(term, "no candidate is left")) for term in empty]
    write_table(outputs["unanswered"], ["query", "reason"], unanswered)

    entries = list(_entries(product, answers))
    left_out = [
        (name, *omission)
        for name in FORMATS
        if name in outputs
        for omission in write_export(
            name, outputs[name], entries, languages=product.languages, headers=headers
        )
    ]
    write_table(outputs["left_out"], ["format", "term", "candidate", "reason"], left_out)
    if "solr" in outputs:
        write_analyser_settings(Path(outputs["solr"]).parent, product.languages[0])
    disputed = _write_disagreements(outputs["disagreements"], product)

    accepted = product.review.pairs(ACCEPTED, PREFERRED)
    forbidden = [pair for pair in accepted if product.settling.is_forbidden(*pair)]
    asked_in_vain = unanswered if product.settings["queries"] else []
    troubles: dict[str, Sized] = {
        f"Queries without an answer, listed in {outputs['unanswered']}": asked_in_vain,
        f"Pairs that a format cannot hold, listed in {outputs['left_out']}": left_out,
        f"Disagreements, which the newest won, listed in {outputs['disagreements']}": disputed,
        "Accepted pairs that the dictionary forbids, which stay out of the exports": forbidden,
    }
    warnings = [f"{trouble}: {len(cases):,}." for trouble, cases in troubles.items() if cases]
    write_json(outputs["summary"], _summary(answers, entries) | {"warnings": warnings})
    logger.info(f"Exported {len(entries):,} pairs.")
    for warning in warnings:
        logger.warning(warning)


def _leading(product: Product, term: str) -> Answers:
    """The ranking's answers, as far as the exports and the summary need them."""
    best = product.ranked.best[term]
    is_enough = best.status != UNANSWERED and not product.is_likely(best)
    return [best] if is_enough else product.ranked.answers(term)


def _exported(product: Product, group: Answers) -> Answers:
    """Settled translations shut out suggested ones; settled synonyms do not."""
    settled = [answer for answer in group if answer.is_settled]
    if settled and not product.both_ways:
        return settled
    return settled + [answer for answer in group if product.is_likely(answer)]


def _entries(product: Product, answers: dict[str, Answers]) -> Iterator[Entry]:
    chosen = {term: _exported(product, group) for term, group in answers.items()}
    if product.both_ways:
        _add_reverses(chosen)
    # The text has a corrected headword as it was before.
    found_as = {d.correction: d.term for d in product.review.on_words if d.correction}
    exported = [(rank, s) for group in chosen.values() for rank, s in enumerate(group, 1)]
    pairs = [(found_as.get(s.term, s.term), s.candidate) for _, s in exported]
    source, target = product.concordances(pairs)
    examples = find_examples(source, target, product.aligned, pairs, 1)
    for (rank, s), (term, word) in zip(exported, pairs, strict=True):
        aligned = examples.get((term, word), [])
        term_use = _use(source.count[term], aligned[:1] or examples[term, ""])
        word_use = _use(target.count[word], aligned[1:] or examples["", word])
        yield Entry(s.term, rank, word, s.confidence, s.status, term_use, word_use)


def _use(count: int, examples: list[Example]) -> Use:
    return Use(count, "".join(examples[0][:3]), examples[0].document) if examples else Use()


def _add_reverses(chosen: dict[str, Answers]) -> None:
    """A suggested synonym goes both ways. Settled ones already have their directions."""
    pairs = {(s.term, s.candidate): s for group in chosen.values() for s in group}
    for (term, candidate), answer in pairs.items():
        if answer.status == SUGGESTED and (candidate, term) not in pairs:
            group = chosen.setdefault(candidate, [])
            group.append(answer._replace(term=candidate, candidate=term))
            group.sort(key=lambda s: -s.confidence)


def _write_disagreements(path: StrPath, product: Product) -> list[list[str]]:
    def cells(decision: Decision) -> list[str]:
        time = datetime.fromtimestamp(decision.time / 1000, UTC).isoformat(timespec="seconds")
        choice = f"{decision.choice} {decision.correction}".strip()
        return [choice, time if decision.time else "", decision.reviewer, Path(decision.file).name]

    rows = [[*won.pair, *cells(won), *cells(lost)] for won, lost in product.review.disagreements]
    fields = ["decision", "time", "reviewer", "file"]
    write_table(path, ["term", "candidate", *fields, *(f"overruled_{f}" for f in fields)], rows)
    return rows


def _summary(answers: dict[str, Answers], entries: list[Entry]) -> dict[str, object]:
    firsts = [group[0] for group in answers.values() if group]
    bands = Counter(min(int(first.confidence * BANDS), BANDS - 1) for first in firsts)
    return {
        "terms": len(answers),
        "answered": len(firsts),
        "general": sum(first.status == GENERAL for first in firsts),
        "exported_terms": len({entry.term for entry in entries}),
        "exported_pairs": len(entries),
        "by_status": Counter(entry.status for entry in entries),  # of the exported pairs
        "bands": [bands[band] for band in range(BANDS)],
    }
