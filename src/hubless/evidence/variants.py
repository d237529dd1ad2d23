"""One word in several forms: other spellings of a sound, loans, clippings and initials."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache, partial
from itertools import groupby

import numpy as np
from scipy import sparse

from hubless.evidence import Evidence, Features
from hubless.evidence.pairs import Pairs, Sequences, numbered
from hubless.languages import language_for
from hubless.languages.language import KANJI
from hubless.languages.sounds import (
    KATAKANA,
    likeness,
    loan_key,
    romanise,
    scientific_key,
    spelling_key,
)
from hubless.ranking.sets import best_overlaps, set_rows
from hubless.terms.catalogue import Catalogue

PROPOSED = 5  # in each direction
SHORTEST_LOAN, SHORTEST_CLIPPING, SHORTEST_MISTYPED = 3, 3, 6  # letters
# In capitals, or too short of vowels to be a word: technical text often writes db and css.
ACRONYM = re.compile(r"[A-Z][A-Z0-9]{1,5}|^[b-df-hj-np-tv-xz]{2,4}$")
OPTIONAL_KANA = re.compile(r"[ぁ-ゖー・]")  # beside kanji: 引っ越し, 引越
TO_KATAKANA = {kana: kana + ord("ァ") - ord("ぁ") for kana in range(ord("ぁ"), ord("ゖ") + 1)}
VOWELS = "aeiouw"
CONSONANTS = str.maketrans("cgjt", "ssss", VOWELS)  # loans confuse these: cache, search, target
INITIAL_LETTERS = str.maketrans("cqlvfj", "kkrbhg")  # as katakana has them: CSS, カスケード
SOFT = str.maketrans("cg", "sj")  # spelling does not tell how ch and g sound
FEW_CONSONANTS = 3  # tell too little without the first vowel
CHANCE_LIKENESS, CLOSE_LIKENESS = 0.5, 0.75

Clue = tuple[str, str]  # its kind, and its text


def clues(key: str, reading: str, *, sought: bool) -> Iterator[Clue]:
    """A term may be a variant of another if it seeks a clue that the other offers."""
    reading = (reading or key).translate(TO_KATAKANA)
    if kanji := KANJI.findall(key):
        yield "kanji", OPTIONAL_KANA.sub("", key) if len(kanji) > 1 else key
        yield from ((shared, reading) for shared in kanji)  # 付属, 附属; not 公園, 講演
        yield "in kana" if sought else "in kanji", reading
        return
    yield "in kanji" if sought else "in kana", reading
    yield "sound", _sound(key)
    if len(loan := _loan(key)) >= SHORTEST_LOAN:
        yield "loan", loan
        yield "to Latin" if key.isascii() != sought else "to kana", _outline(loan)
    if " " not in key:
        yield from (("short", start) for start in ([key] if sought else _clippings(key)))
        if len(key) >= SHORTEST_MISTYPED:
            yield from (("slip", key[:n] + key[n + 1 :]) for n in range(len(key) + 1))


class Variants(Evidence):
    def __init__(self, terms: Catalogue) -> None:
        keys, small_words = terms.keys, language_for(terms.language).small_words
        initials = [_initials(words, small_words) for words in terms.words]
        readings = [
            "".join(spoken if KANJI.search(key) else key).translate(TO_KATAKANA)
            for key, spoken in zip(keys, terms.readings, strict=True)
        ]
        self.acronym = np.array([bool(ACRONYM.fullmatch(name)) for name in terms.names])
        of_parts = _initials_of_parts(terms, self.acronym)
        self.proposed = _matches(terms, readings, initials, of_parts)
        self.counts = terms.counts.clip(1)
        loans = np.array([*map(_loan, keys)], object)
        self.loan_lengths = np.array([*map(len, loans)])
        borrowed = np.where(self.loan_lengths > 0, np.array(keys, object), "")
        singular, softened = [key.rstrip("s") for key in loans], [k.translate(SOFT) for k in loans]
        self.loans = np.array([softened, singular, [*map(scientific_key, borrowed)]], object)
        self.forms = {
            "same reading": numbered(readings),
            "same sound": numbered(map(_sound, keys)),
            "same but for kana": numbered(OPTIONAL_KANA.sub("", key) for key in keys),
            "same consonants": numbered(map(_outline, loans)),
        }
        groups = self.forms["same reading"] + 1
        self.count_of_reading = np.bincount(groups, self.counts)[groups]
        self.latin = np.array([key.isascii() for key in keys])
        self.initials = numbered(np.where(self.acronym, *np.array([keys, initials], object)))
        self.of_parts = numbered(of_parts)
        self.of_parts_in_kana = numbered(own.translate(INITIAL_LETTERS) for own in of_parts)
        self.spelt_out = Sequences(romanise(key).translate(INITIAL_LETTERS) for key in borrowed)
        self.clippings = _clipping_shares(terms, self.loan_lengths > 0)

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        pairs = Pairs(queries, candidates)
        same = {name: pairs.share(numbers) for name, numbers in self.forms.items()}
        of_reading = np.add(*pairs.ends(self.counts)) / pairs.most(self.count_of_reading)
        length = np.log1p(pairs.least(self.loan_lengths))  # short words sound alike by chance
        loan = self._loan_likeness(pairs, (length > 0) & (candidates >= 0))
        letters = pairs.difference(self.spelt_out)
        short, _ = pairs.by_length(self.spelt_out.lengths)
        begins = (letters.start > 0) & (letters.longer_rest > 1)
        clipped = pairs.entries(self.clippings)
        one_acronym = pairs.differ(self.acronym)
        in_kana = pairs.share(self.of_parts_in_kana) & pairs.differ(self.latin)
        return same | {
            "same reading, no other term's": same["same reading"] * of_reading,
            "loan": loan,
            "loan, by length": (loan - CHANCE_LIKENESS).clip(0) * length,
            "same loan": loan == 1,
            "clipped": clipped,
            "clipped, in kana": clipped * ~pairs.most(self.latin),
            "initials": pairs.share(self.initials) & one_acronym,
            "initials of parts": (pairs.share(self.of_parts) | in_kana) & one_acronym,
            "letters in order": one_acronym & self.acronym[short] & begins & (letters.within > 0),
        }

    def reasons(self, features: Features) -> Features:
        return {
            "read the same": features["same reading"],
            "sound alike": (features["loan"] >= CLOSE_LIKENESS) & ~features["same reading"],
            "the initials fit": features["initials of parts"] | features["letters in order"],
        }

    def _loan_likeness(self, pairs: Pairs, wanted: np.ndarray) -> np.ndarray:
        ours, theirs = pairs.queries[wanted.nonzero()[0]], pairs.candidates[wanted]
        found = np.zeros(wanted.shape, np.float32)
        found[wanted] = np.max([likeness(keys[ours], keys[theirs]) for keys in self.loans], axis=0)
        return found


def _matches(
    terms: Catalogue, readings: list[str], initials: list[str], of_parts: list[str]
) -> np.ndarray:
    """The terms that have the most telling clues in common with each term."""
    forms = list(zip(terms.keys, readings, initials, strict=True))
    offering = [[*clues(key, read, sought=False), ("short", own)] for key, read, own in forms]
    seeking = [[*clues(key, read, sought=True)] for key, read, _ in forms]
    for row, (name, own) in enumerate(zip(terms.names, of_parts, strict=True)):
        side = seeking if ACRONYM.fullmatch(name) else offering
        side[row].append(("initials", own.translate(INITIAL_LETTERS)))
    rows = set_rows([*seeking, *offering])
    rows.data /= rows.sum(axis=0)[rows.indices]
    seekers, offerers = rows[: len(terms)], rows[len(terms) :]
    frequency = np.log(terms.counts + np.e)[:, None]
    found = np.hstack(
        [
            best_overlaps(ours, theirs.multiply(frequency).tocsr(), PROPOSED + 1)
            for ours, theirs in [(seekers, offerers), (offerers, seekers)]
        ]
    )
    return np.where(found == np.arange(len(terms))[:, None], -1, found).astype(np.int32)


def _sound(key: str) -> str:
    return "" if KANJI.search(key) else "".join(map(spelling_key, key.replace("ヴ", "ブ").split()))


def _loan(key: str) -> str:
    return "".join(map(loan_key, key.split())) if key.isascii() or KATAKANA.fullmatch(key) else ""


def _outline(loan: str) -> str:
    consonants = "".join(letter for letter, _ in groupby(loan.translate(CONSONANTS)))
    first_vowel = next(filter(VOWELS.__contains__, loan), "")
    return consonants + first_vowel * (len(consonants) <= FEW_CONSONANTS)


def _initials(words: Sequence[str], small_words: frozenset[str]) -> str:
    letters = [word[:1] for word in words if word not in small_words]
    return "".join(letters) if len(letters) > 1 else ""


def _initials_of_parts(terms: Catalogue, is_acronym: np.ndarray) -> list[str]:
    """An acronym's letters, or the Latin initials of a compound: db for database, データベース."""
    cut = cache(partial(_cut, known={word for words in terms.words for word in words}))
    small_words = language_for(terms.language).small_words

    def initials(name: str, words: list[str]) -> str:
        if not (name.isascii() or KATAKANA.fullmatch(name)) or ACRONYM.search(name):
            return ""
        return _initials([romanise(part) for word in words for part in cut(word)], small_words)

    own = zip(terms.names, terms.words, is_acronym, strict=True)
    return [name.lower() if acronym else initials(name, words) for name, words, acronym in own]


def _cut(word: str, known: Container[str]) -> list[str]:
    """The known words that make it up, or else the word itself."""
    for end in range(SHORTEST_CLIPPING, len(word) - SHORTEST_CLIPPING + 1):
        if word[:end] in known and (rest := _cut(word[end:], known))[0] in known:
            return [word[:end], *rest]
    return [word]


def _clippings(word: str) -> list[str]:
    return [word[:end] for end in range(SHORTEST_CLIPPING, len(word) - 1)]


def _clipping_shares(terms: Catalogue, is_loan: np.ndarray) -> sparse.csr_array:
    """For a word and its start, its share of the words so begun. What is cut off is no word."""
    counts = sparse.dok_array((len(terms),) * 2, dtype=np.float32)
    for row in np.flatnonzero(is_loan & [len(words) == 1 for words in terms.words]).tolist():
        word = terms.keys[row]
        for start in filter(terms.row.__contains__, _clippings(word)):
            if len(rest := word[len(start) :]) >= SHORTEST_CLIPPING and rest not in terms.row:
                counts[terms.row[start], row] = terms.counts[row]
    shares = counts.tocsr() / counts.tocsr().sum(axis=1).clip(1)[:, None]
    return sparse.csr_array(shares + shares.T)
