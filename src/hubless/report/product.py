"""All that a product's page and exports are made from."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from hubless.corpus.layout import Layout
from hubless.datasets.sources import single_file
from hubless.formats.suggestions import GENERAL, UNANSWERED, Answers, read_suggestions
from hubless.formats.tables import StrPath
from hubless.terms.examples import Concordance
from hubless.terms.settled import Pair, Settled, subject_of
from hubless.terms.settling import Settling
from hubless.terms.side import Side


class Product:
    """A glossary or a synonym list: the ranking, what the user has settled, and the corpora."""

    def __init__(
        self,
        *,
        ranked: StrPath,
        stores: Sequence[StrPath],
        catalogues: Sequence[StrPath],
        word_list: Sequence[StrPath],
        decisions: Sequence[StrPath],
        aligned: Sequence[StrPath],
        settings: dict[str, Any],
    ) -> None:
        """Synonyms have one store and one catalogue. `settings` is the product's block."""
        self.sides, self.layouts = [*map(Side.load, stores, catalogues)], [*map(Layout, stores)]
        self.languages = [self.sides[0].store.language, self.sides[-1].store.language]
        self.both_ways, self.settings = len(self.sides) == 1, settings
        self.subject = subject_of("synonyms" if self.both_ways else "lexicon", self.languages)
        self.aligned = np.load(aligned[0]) if aligned else np.empty((0, 4), int)

        files = [single_file([file]) for file in decisions]
        if self.both_ways:
            pairs = single_file(word_list) if word_list else None
            settled = Settled.of_synonyms(pairs, files, self.languages[0])
        else:
            settled = Settled.of_glossary(word_list[0], files, self.languages)
        self.settling = Settling(settled, [side.key for side in self.sides])

        self.ranked: dict[str, Answers] = {}
        self.why_unanswered: dict[str, str] = {}
        for suggestion in read_suggestions(ranked):
            group = self.ranked.setdefault(suggestion.term, [])
            if suggestion.status == UNANSWERED:
                self.why_unanswered[suggestion.term] = suggestion.why
            else:
                group.append(suggestion)

    @cached_property
    def listed(self) -> Sequence[Pair]:
        """The pairs of the user's list that count as answers: all, or those asked for."""
        pairs, key = self.settling.settled.whole_list, self.settling.source.key
        if self.settings["merge"]:
            return pairs
        if self.both_ways and not self.settings["queries"]:
            return []
        accepted = [d.term for d in self.settling.on_pairs if d.accepts]
        asked = set(map(key, [*self.ranked, *accepted]))
        return [pair for pair in pairs if key(pair[0]) in asked]

    def concordances(self, pairs: Sequence[Pair]) -> tuple[Concordance, Concordance]:
        """One of the terms, and one of the candidates."""
        return (
            Concordance(self.sides[0], self.layouts[0], (term for term, _ in pairs)),
            Concordance(self.sides[-1], self.layouts[-1], (candidate for _, candidate in pairs)),
        )

    def exported(self, group: Answers) -> Answers:
        """Settled translations shut out suggested ones; settled synonyms do not."""
        least, settled = self.settings["min_confidence"], [s for s in group if s.is_settled]
        if least >= 1 or (settled and not self.both_ways):
            return settled
        return [s for s in group if s.confidence >= least and s.status != GENERAL]
