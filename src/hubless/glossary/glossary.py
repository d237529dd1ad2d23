"""Suggest translations for the user's queries, or for every term that the dictionary lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists import read_terms
from hubless.glossary.coverage import describe_shortage
from hubless.glossary.materials import Materials
from hubless.glossary.translator import WEIGHTS_FILE, train_translator
from hubless.languages import language_for
from hubless.ranking.answers import write_ranked
from hubless.ranking.model import Model
from hubless.terms.catalogue import Catalogue
from hubless.terms.settled import Settled

# Past so many terms, a general word or a fragment is answered only if it is frequent.
MANY_TERMS, FREQUENT = 20_000, 10


def write_glossary(
    files: Mapping[str, Any],
    queries: StrPath | None,
    languages: Sequence[str],
    table: StrPath,
    seed: int,
) -> None:
    """`files` are those of `Materials`, with `coverage` and `decisions`."""
    settled = Settled.of_glossary(files["coverage"], files["decisions"], languages)
    materials = Materials(files, [*settled.listed, *settled.accepted])
    source, terms = materials.source, materials.source.terms
    usable = (materials.rows([*settled.listed, *settled.accepted]) >= 0).all(axis=1).any()
    if not (materials.comparison.is_translated or materials.comparison.is_encoded or usable):
        raise InputError(
            "There is nothing to learn translations from. Add one of these: documents or a memory "
            "that translate each other; `encoder: sentence-transformers/LaBSE`; or known pairs "
            f"under lexicon.dictionary. {describe_shortage(files['coverage'])}"
        )
    if queries:
        typed, general = read_terms(queries, language_for(terms.language)), []
    else:
        rows = _worth_asking(terms, materials.rows(settled.listed)[:, 0])
        typed = [terms.names[row] for row in rows]
        general = [terms.names[row] for row in rows if not terms.of_field[row]]
    asked = {query: source.row(query) for query in typed}
    translator, model = train_translator(materials, settled, Model.load(WEIGHTS_FILE), seed)
    present = np.array([row for row in asked.values() if row is not None], int)
    ranking = translator.rank(model, present)
    write_ranked(table, asked, ranking, source, materials.target, frozenset(general))


def _worth_asking(terms: Catalogue, listed: np.ndarray) -> list[int]:
    """The mined terms that the dictionary lacks: the field's first, each group by termhood."""
    rows = np.setdiff1d(np.flatnonzero(terms.mined), listed)
    rows = rows[np.lexsort((-terms.termhood[rows], ~terms.of_field[rows]))]
    kept = terms.of_field[rows] | (terms.counts[rows] >= FREQUENT)
    kept[:MANY_TERMS] = True
    return rows[kept].tolist()
