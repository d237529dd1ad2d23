"""Suggest translations for the user's queries, or for every term that the dictionary lacks."""

from collections.abc import Sequence

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.formats.decisions import read_decisions
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_terms
from hubless.glossary.evidence import Evidence
from hubless.glossary.survey import Knowledge
from hubless.glossary.translator import train_translator
from hubless.ranking.verdicts import Verdicts, write_answers
from hubless.terms.catalogue import Catalogue
from hubless.terms.side import Side
from hubless.vectors.contexts import Contexts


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
    contexts: list[Contexts],
) -> None:
    entries = read_table(coverage)
    keys = [(row["source_key"], row["target_key"]) for row in entries if row["status"] == "pair"]
    verdicts = Verdicts.place(read_decisions(decisions), source, target)
    for s, t in keys:
        verdicts.rows.setdefault((source.terms.row[s], target.terms.row[t]), True)
    pairs, accepted = np.array([*verdicts.rows]), np.array([*verdicts.rows.values()])
    known = Knowledge(pairs[accepted], pairs[~accepted])
    write_answers(
        read_terms(queries) if queries else [*_lacking(source.terms, entries), *verdicts.terms],
        source,
        target,
        verdicts,
        train_translator(Evidence(source.terms, target.terms, contexts), known, seed).rank,
        columns=["source", "rank", "target", "confidence"],
        table=table,
        unanswered=unanswered,
    )


def _lacking(terms: Catalogue, entries: Sequence[dict[str, str]]) -> list[str]:
    """The mined terms for which the dictionary has no translation, usable or not."""
    translated = {row["source_key"] for row in entries if row["target_key"]}
    rows = np.flatnonzero(terms.mined).tolist()
    return [terms.names[row] for row in rows if terms.keys[row] not in translated]
