"""All that a product's page and exports are made from."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hubless.corpus.layout import Layout
from hubless.datasets.sources import single_file
from hubless.formats.decisions import UNDONE
from hubless.formats.suggestions import SUGGESTED, RankedTable, Suggestion
from hubless.formats.tables import StrPath
from hubless.terms.examples import Concordance
from hubless.terms.settled import Pair, Settled, subject_of
from hubless.terms.settling import Review, Settling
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
        self.ranked = RankedTable(ranked)
        self.undone = [decision for decision in settled.decisions if decision.choice == UNDONE]
        self.review = Review(settled.decisions, [side.key for side in self.sides])
        listed = self._wanted(settled.whole_list)
        self.settling = Settling(self.ranked, listed, settled.forbidden, self.review)

    def _wanted(self, listed: Sequence[Pair]) -> Sequence[Pair]:
        """The pairs of the user's list that count as answers: all, or those asked for."""
        if self.settings["merge"]:
            return listed
        if self.both_ways and not self.settings["queries"]:
            return []
        accepted, key = [d.term for d in self.review.on_pairs if d.accepts], self.review.source.key
        asked = set(map(key, [*self.ranked.best, *accepted]))
        return [(term, candidate) for term, candidate in listed if key(term) in asked]

    def concordances(self, pairs: Sequence[Pair]) -> tuple[Concordance, Concordance]:
        """One of the terms, and one of the candidates."""
        source = Concordance(self.sides[0], self.layouts[0], (term for term, _ in pairs))
        return source, Concordance(self.sides[-1], self.layouts[-1], (word for _, word in pairs))

    def is_likely(self, answer: Suggestion) -> bool:
        """Whether a suggestion is good enough to be exported unreviewed."""
        least = self.settings["min_confidence"]
        return answer.status == SUGGESTED and least <= answer.confidence and least < 1
