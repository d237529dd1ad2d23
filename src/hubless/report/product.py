"""All that a product's page and exports are made from."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from hubless.corpus.layout import Layout
from hubless.datasets.sources import single_file
from hubless.formats.suggestions import GENERAL, UNANSWERED, Answers, by_term, read_suggestions
from hubless.formats.tables import StrPath
from hubless.terms.decided import subject_of
from hubless.terms.examples import ExampleFinder
from hubless.terms.settled import Pair, Settled
from hubless.terms.settling import Settling, Words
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
        self.sides = list(map(Side.load, stores, catalogues))
        self.both_ways = len(self.sides) == 1
        self.settings = settings
        languages = [side.store.language for side in self.sides]
        self.subject = subject_of("synonyms" if self.both_ways else "lexicon", languages)
        files = [single_file([file]) for file in decisions]
        if self.both_ways:
            pairs = single_file(word_list) if word_list else None
            settled = Settled.of_synonyms(pairs, files, languages[0])
        else:
            settled = Settled.of_glossary(word_list[0], files, languages)
        words = [Words(side.store.key) for side in self.sides]
        self.settling = Settling(settled, words[0], words[-1])
        self.layouts = list(map(Layout, stores))
        self.aligned = np.load(aligned[0]) if aligned else np.empty((0, 4), int)

        self.ranked = by_term(read_suggestions(ranked))
        self.reasons = {
            term: first.why
            for term, (first, *_) in self.ranked.items()
            if first.status == UNANSWERED
        }
        self.ranked.update({term: [] for term in self.reasons})

    @cached_property
    def entries(self) -> Sequence[Pair]:
        """The entries of the user's list that count as answers: all, or those asked for."""
        entries, key = self.settling.settled.entries, self.settling.source.key
        if self.settings["merge"]:
            return entries
        if self.both_ways and not self.settings["queries"]:
            return []
        asked = {*self.ranked, *(d.term for d in self.settling.on_pairs if d.accepts)}
        keys = set(map(key, asked))
        return [pair for pair in entries if key(pair[0]) in keys]

    def finders(self, terms: Iterable[str], candidates: Iterable[str]) -> list[ExampleFinder]:
        """One for the terms and one for the candidates."""
        source, target = self.aligned[:, :2], self.aligned[:, 2:]
        if self.both_ways:
            return [
                ExampleFinder(self.sides[0], self.layouts[0], {*terms, *candidates}, source)
            ] * 2
        return [
            *map(ExampleFinder, self.sides, self.layouts, (terms, candidates), (source, target))
        ]

    def exported(self, group: Answers) -> Answers:
        """Settled translations shut out suggested ones; settled synonyms do not."""
        least = self.settings["min_confidence"]
        if group and group[0].confidence < least:
            return []
        settled = [answer for answer in group if answer.is_settled]
        if least >= 1 or (settled and not self.both_ways):
            return settled
        return [s for s in group if s.is_settled or (s.confidence >= least and s.status != GENERAL)]
