"""Suggest translations for the user's queries, or for every term that the dictionary lacks."""

from collections.abc import Sequence

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath, read_table
from hubless.formats.wordlists import read_terms
from hubless.glossary.evidence import Evidence
from hubless.glossary.survey import Knowledge
from hubless.glossary.translator import train_translator
from hubless.ranking.answers import write_ranked
from hubless.ranking.model import SHOWN, Ranking
from hubless.ranking.verdicts import Verdicts
from hubless.terms.catalogue import Catalogue
from hubless.terms.settled import Settled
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
    seed: int,
    contexts: list[Contexts],
) -> None:
    entries = read_table(coverage)
    keys = [(row["source_key"], row["target_key"]) for row in entries if row["paper"] == "pair"]
    settled = Settled.of_glossary(
        coverage, decisions, [source.store.language, target.store.language]
    )
    decided = dict.fromkeys(settled.accepted, True) | dict.fromkeys(settled.rejected, False)
    verdicts = Verdicts.place(decided, source, target)
    for s, t in keys:
        verdicts.rows.setdefault((source.terms.row[s], target.terms.row[t]), True)
    pairs, accepted = np.array([*verdicts.rows]), np.array([*verdicts.rows.values()])
    known = Knowledge(pairs[accepted], pairs[~accepted])
    asked = read_terms(queries) if queries else _lacking(source.terms, entries)
    rows = {query: source.row(query) for query in asked}
    rank = train_translator(Evidence(source.terms, target.terms, contexts), known, seed).rank
    found, chances = rank(np.array([row for row in rows.values() if row is not None], int), SHOWN)
    write_ranked(table, rows, Ranking(found, chances, np.full(found.shape, "")), source, target)


def _lacking(terms: Catalogue, entries: Sequence[dict[str, str]]) -> list[str]:
    """The mined terms for which the dictionary has no translation, usable or not."""
    translated = {row["source_key"] for row in entries if row["target_key"]}
    rows = np.flatnonzero(terms.mined).tolist()
    return [terms.names[row] for row in rows if terms.keys[row] not in translated]
