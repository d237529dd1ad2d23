"""What a term is like by itself, and tends to share with its translation."""

import re

import numpy as np

from hubless.evidence import Evidence, Features
from hubless.languages import language_for
from hubless.languages.language import HIRAGANA, KANA, KANJI
from hubless.languages.tokens import NOUNS, Pos
from hubless.ranking.sets import set_rows
from hubless.ranking.shortlist import sparse_pair_dots
from hubless.terms.catalogue import Catalogue

LETTERS_PER_KANJI, LETTERS_PER_KANA = 3.5, 1.5
LEAST_SPREAD = 1.8  # of termhood; a handful of terms shows less than any real text
ACTION_BY_ENDING = 0.7  # against 1 for an action by the word's class
COMPARED = ("spread", "name", "outside phrases", "action", "length", "words", "termhood")


class Traits(Evidence):
    def __init__(self, source: Catalogue, target: Catalogue) -> None:
        self.sides = _traits(source), _traits(target)
        self.target_words = set_rows(target.words)
        self.is_common = np.array([name.islower() for name in source.names])
        digits = ["".join(re.findall(r"\d", key)) for key in source.keys + target.keys]
        self.digits = np.split(np.unique(digits, return_inverse=True)[1], [len(source)])
        gap = language_for(target.language).separator
        self.twin = np.array([target.row.get(key.replace(" ", gap), -1) for key in source.keys])

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.twin[queries, None]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        own = {name: self.sides[0][name][queries, None] for name in COMPARED}
        other = {name: values[candidates] for name, values in self.sides[1].items()}
        same = self.twin[queries, None] == candidates
        in_latin = other["Latin letters"] > 0
        return {
            **{f"target's {name}": values for name, values in other.items()},
            **{f"gap in {name}": abs(own[name] - other[name]) for name in COMPARED},
            "other digits": self.digits[0][queries, None] != self.digits[1][candidates],
            "spelt the same": same,
            "left untranslated": same & in_latin & self.is_common[queries, None],
            "the source and more": self._contains_twin(queries, candidates) & ~same,
        }

    def _contains_twin(self, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """Whether a candidate holds all of the source as it is written, as JPEG 形式 holds JPEG."""
        twins = self.target_words[self.twin[queries]]
        shared = sparse_pair_dots(twins, self.target_words, candidates)
        return (self.twin[queries, None] >= 0) & (shared == twins.sum(axis=1)[:, None])


def _traits(terms: Catalogue) -> Features:
    language = language_for(terms.language)

    def count(pattern: re.Pattern[str], texts: list[str]) -> np.ndarray:
        return np.array([len(pattern.findall(text)) for text in texts])

    kanji, kana = count(KANJI, terms.keys), count(KANA, terms.keys)
    is_ascii = np.array([key.isascii() for key in terms.keys])
    letters = np.array([*map(len, terms.keys)])
    length = letters + (LETTERS_PER_KANJI - 1) * kanji + (LETTERS_PER_KANA - 1) * kana
    by_ending = ACTION_BY_ENDING * (count(language.action, terms.keys) > 0)
    traits = {
        "frequency": np.log(terms.counts),
        "rarity": 1 / terms.counts,
        "spread": terms.spread,
        "name": terms.share([Pos.NAME]),
        "outside phrases": np.sqrt(terms.whole_share),
        "action": np.maximum(terms.share([Pos.VERBAL_NOUN, Pos.VERB]), by_ending),
        "noun": terms.share(NOUNS),
        "mined": terms.mined,
        "hiragana": count(HIRAGANA, terms.keys) / letters,
        "length": np.log(length),
        "words": np.log([*map(len, terms.words)]),
        "termhood": terms.termhood / max(terms.termhood.std(), LEAST_SPREAD),
        "Latin letters": is_ascii & (language.script != "LATIN"),
        "capitals": np.array([name[1:2].isupper() for name in terms.names]),
    }
    return {name: values.astype(np.float32) for name, values in traits.items()}
