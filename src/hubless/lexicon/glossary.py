"""Suggest translations for the user's queries, or for every term that the dictionary lacks."""

import logging
from collections.abc import Sequence

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.formats.decisions import read_decisions
from hubless.formats.tables import StrPath, read_table, write_table
from hubless.formats.wordlists import read_terms
from hubless.lexicon.evidence import Evidence
from hubless.lexicon.survey import Knowledge
from hubless.lexicon.translator import train_translator
from hubless.ranking.answers import Side, decided_rows, suggest, write_unanswered
from hubless.ranking.reranker import SHOWN

logger = logging.getLogger(__name__)


def listed_keys(
    store: TokenStore, side: str, coverage: StrPath, queries: StrPath | None
) -> set[str]:
    """What one side's catalogue must hold, whether or not mining finds it."""
    entries = [row for row in read_table(coverage) if row["status"] in ("pair", "distractor")]
    asked = map(store.key, read_terms(queries) if queries else [])
    return {*(row[f"{side}_key"] for row in entries), *asked} - {""}


def write_glossary(
    source: Side,
    target: Side,
    coverage: StrPath,
    queries: StrPath | None,
    decisions: Sequence[StrPath],
    *,
    table: StrPath,
    unanswered: StrPath,
    seed: int,
) -> None:
    entries = read_table(coverage)
    keys = [(row["source_key"], row["target_key"]) for row in entries if row["status"] == "pair"]
    decided = {(source.terms.row[s], target.terms.row[t]): True for s, t in keys}
    decided |= decided_rows(read_decisions(decisions), source, target)
    pairs, accepted = np.array([*decided]), np.array([*decided.values()])
    known = Knowledge(pairs[accepted], pairs[~accepted])

    if queries:
        asked, reasons = source.look_up(read_terms(queries))
    else:
        translated = {row["source_key"] for row in entries if row["target_key"]}
        terms = source.terms
        lacking = (row for row in np.flatnonzero(terms.mined) if terms.keys[row] not in translated)
        asked, reasons = [(terms.names[row], int(row)) for row in lacking], []

    translator = train_translator(Evidence(source.terms, target.terms), known, seed)
    ranking = translator.rank(np.array([row for _, row in asked], int), SHOWN)
    suggestions = suggest(asked, ranking, target.terms.names, decided)
    write_table(table, ["source", "rank", "target", "confidence"], suggestions)
    write_unanswered(unanswered, reasons)
    logger.info(f"Suggested translations for {len(asked):,} terms.")
    if reasons:
        logger.warning(f"{len(reasons):,} queries have no answer: {unanswered} says why.")
