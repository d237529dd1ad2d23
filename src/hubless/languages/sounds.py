"""How alike two terms sound: romanised names, katakana loans, cognates and identical strings."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

Rewriter = Callable[[str], str]
DOUBLED = r"([a-z])(?=\1)"


def _rewriter(*rules: tuple[str, str]) -> Rewriter:
    """Replaces each pattern in turn."""
    steps = [(re.compile(pattern).sub, replacement) for pattern, replacement in rules]

    def rewrite(text: str) -> str:
        for substitute, replacement in steps:
            text = substitute(replacement, text)
        return text

    return cache(rewrite)


# Unicode names a kana by its sound (KATAKANA LETTER SI); these steps turn that into Hepburn.
HEPBURN = _rewriter(
    (r"'tu", ""),
    (r"zi|di", "ji"),
    (r"du", "zu"),
    (r"si", "shi"),
    (r"ti", "chi"),
    (r"tu", "tsu"),
    (r"(?<![sc])hu", "fu"),
    (r"i(?:(?<=[sc]hi)|(?<=ji))'y?", ""),
    (r"(?<![^aeiou])u'", "w"),
    (r"[aeiou]?'", ""),
)
# Romanisations differ in long vowels, doubled consonants and the n before p and b.
SPELLING = _rewriter((r"tch", "ch"), (r"m(?=[bpm])", "n"), (r"ou", "o"), (DOUBLED, ""))
# English spelling, roughly as Japanese hears it.
ENGLISH = _rewriter(
    (r"^(k(?=n)|w(?=r)|p(?=s))", ""),
    (r"(?<=[a-z]{2})[ts]s?ion", "shon"),
    (r"ture", "cha"),
    (r"c(?=[eiy])", "s"),
    (r"(?<=[a-z]{2})d?ge\b", "ji"),
    (r"g(?=[eiy])", "j"),
    (r"ph", "f"),
    (r"th", "s"),
    (r"ch(?=[rlnt])|ck|c(?!h)|q", "k"),
    (r"x", "ks"),
    (r"wh", "w"),
    (r"al(?=k)|a(?=ll\b)|oa|au|aw(?![aeiou])", "o"),
    (r"a[iy]|a(?=[^aeiouyr]e(s?\b|r\b))", "e"),
    (r"igh|[iy](?=[^aeiouyr]e\b)(?![nv])", "ai"),
    (r"(?<=[a-z]{2})[eoua]r\b|(ea|[eiu])r(?![aeiouyr])", "a"),
    (r"(?<=[aeiou])r(?![aeiouyr])", ""),
    (r"(?<![aeo])u(?=[^aeiouy]([^aeiouy]|\b))|ou(?=[nt])", "a"),
    (r"(?<=[aeiou])re\b", "a"),
    (r"(?<=[a-z]{2}[^aeiou])e\b|(?<=[eo])w(?![aeiou])", ""),
    (r"oo", "u"),
    (r"ee|ea|y(?![aeiou])", "i"),
)
# Scientific words came through German, and are read letter by letter: kinase is キナーゼ.
LETTER_BY_LETTER = _rewriter(
    (r"c(?=[eiy])", "s"),
    (r"ph", "f"),
    (r"th", "t"),
    (r"ch|ck|c|q", "k"),
    (r"x", "kis"),
    (r"y", "i"),
    (r"(?<=[a-z]{2}[^aeious])e\b", ""),
)
# What a loan cannot keep apart, and the vowels that Japanese adds after consonants.
LOAN = _rewriter(
    (r"l", "r"),
    (r"v", "b"),
    (r"z|sh", "s"),
    (r"t?chi", "ti"),
    (r"t?ch", "c"),
    (r"f", "h"),
    (r"ei", "e"),
    (r"m(?=[bp])", "n"),
    (r"u|y|(?<=[td])o(?![aeioun])", ""),
    (DOUBLED, ""),
)
SYLLABLE = re.compile("[ぁ-ヺ]")
KATAKANA = re.compile(r"[ァ-ヺー・]+")


@cache
def _letters(character: str) -> str:
    words = unicodedata.name(character, "").lower().split()
    if words[:2] in (["katakana", "letter"], ["hiragana", "letter"]):
        return "'" * ("small" in words) + words[-1]
    bare = unicodedata.normalize("NFD", character.casefold())[0]
    return bare if bare.isalnum() and bare != "ー" else ""


@cache
def romanise(word: str) -> str:
    """Kana in Hepburn; other letters in lower case, without accents."""
    letters = "".join(map(_letters, word))
    return HEPBURN(letters) if SYLLABLE.search(word) else letters


@cache
def spelling_key(word: str) -> str:
    """Equal for Tōkyō, Tokyo and トウキョウ."""
    return SPELLING(romanise(word))


@cache
def loan_key(word: str) -> str:
    """Close for computer and コンピューター."""
    return _as_loan(word, ENGLISH)


@cache
def scientific_key(word: str) -> str:
    """Equal for amylase and アミラーゼ."""
    return _as_loan(word, LETTER_BY_LETTER)


def _as_loan(word: str, read: Rewriter) -> str:
    letters = romanise(word)
    return LOAN(letters if KATAKANA.fullmatch(word) else read(letters))


def likeness(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
    """From 0 to 1 for each pair of keys."""
    return cpdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32)
