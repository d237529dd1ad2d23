"""A table of suggestions as a review page and as exports, for glossaries and synonyms alike."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from hubless.formats.decisions import read_decisions
from hubless.formats.exports import (
    write_solr,
    write_sudachi,
    write_tbx,
    write_two_columns,
    write_xlsx,
)
from hubless.formats.suggestions import read_suggestions
from hubless.formats.tables import StrPath, read_table, write_table
from hubless.report.review import write_review_page
from hubless.terms.examples import Example, ExampleFinder
from hubless.terms.side import Side

logger = logging.getLogger(__name__)


def publish_review(
    table: StrPath,
    unanswered: StrPath,
    decisions: Sequence[StrPath],
    source: Side,
    target: Side,
    page: StrPath,
    **wording: Any,
) -> None:
    suggestions, decided = read_suggestions(table), read_decisions(decisions)
    pairs = [*((s.term, s.candidate) for s in suggestions), *decided]
    write_review_page(
        page,
        suggestions,
        term_examples=_examples(source, {term for term, _ in pairs}),
        candidate_examples=_examples(target, {candidate for _, candidate in pairs}),
        languages=(source.store.language, target.store.language),
        decided=decided,
        unanswered=[(row["query"], row["reason"]) for row in read_table(unanswered)],
        **wording,
    )


def _examples(side: Side, words: Iterable[str]) -> dict[str, list[Example]]:
    find = ExampleFinder(side.store, side.terms.occurrences)
    return {word: find(row) for word in words if (row := side.row(word)) is not None}


def publish_exports(
    table: StrPath,
    outputs: Mapping[str, StrPath],
    *,
    min_confidence: float,
    languages: tuple[str, str],
    headers: Sequence[str],
) -> None:
    """Write each format that `outputs` names, and under `left_out` what they could not hold."""
    writers: dict[str, Any] = {
        "xlsx": partial(write_xlsx, headers=headers),
        "tbx": partial(write_tbx, languages=languages),
        "two_columns": write_two_columns,
        "solr": write_solr,
        "sudachi": write_sudachi,
    }
    sure = [s for s in read_suggestions(table) if s.confidence >= min_confidence]
    left_out = [
        (name, *omission)
        for name, write in writers.items()
        if name in outputs
        for omission in write(outputs[name], sure)
    ]
    write_table(outputs["left_out"], ["format", "term", "candidate", "reason"], left_out)
    logger.info(f"Exported {len(sure):,} pairs at {min_confidence:g} or more.")
    if left_out:
        logger.warning(f"{len(left_out):,} did not fit a format: see {outputs['left_out']}.")
