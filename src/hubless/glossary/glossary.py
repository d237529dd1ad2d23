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
from hubless.terms.settled import Settled


def write_glossary(
    files: Mapping[str, Any],
    queries: StrPath | None,
    languages: Sequence[str],
    table: StrPath,
    seed: int,
) -> None:
    """`files` are those of `Materials`, with `coverage` and `decisions`."""
    settled = Settled.of_glossary(files["coverage"], files["decisions"], languages)
    known = [*settled.listed, *settled.accepted]
    materials = Materials(files, known)
    source, terms, known_rows = materials.source, materials.source.terms, materials.rows(known)
    if not (materials.is_translated or materials.is_encoded or (known_rows >= 0).all(axis=1).any()):
        raise InputError(
            "There is nothing to learn translations from. Add one of these: documents or a memory "
            "that translate each other; `encoder: sentence-transformers/LaBSE`; or known pairs "
            f"under lexicon.dictionary. {describe_shortage(files['coverage'])}"
        )
    general: frozenset[str] = frozenset()
    if queries:
        rows = {
            query: source.row(query) for query in read_terms(queries, language_for(terms.language))
        }
    else:
        lacking = np.setdiff1d(np.flatnonzero(terms.mined), known_rows[: len(settled.listed), 0])
        best_first = lacking[
            np.lexsort((-terms.termhood[lacking], ~terms.of_field[lacking]))
        ].tolist()
        rows = {terms.names[row]: row for row in best_first}
        general = frozenset(terms.names[row] for row in best_first if not terms.of_field[row])
    translator, model = train_translator(
        materials, settled.listed, settled.accepted, Model.load(WEIGHTS_FILE), seed
    )
    ranking = translator.rank(
        model, np.array([row for row in rows.values() if row is not None], int)
    )
    write_ranked(table, rows, ranking, source, materials.target, general)
