"""How alike two terms sound: romanised names, katakana loans, cognates and identical strings."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

# Unicode names a kana by its sound (KATAKANA LETTER SI); these steps turn that into Hepburn.
HEPBURN = [
    (r"'tu", ""),
    (r"zi|di", "ji"),
    (r"du", "zu"),
    (r"si", "shi"),
    (r"ti", "chi"),
    (r"tu", "tsu"),
    (r"(?<![sc])hu", "fu"),
    (r"(sh|ch|j)i'y?", r"\1"),
    (r"(?<![^aeiou])u'", "w"),
    (r"[aeiou]?'", ""),
]
# Romanisations differ in long vowels, doubled consonants and the n before p and b.
SPELLING = [(r"tch", "ch"), (r"m(?=[bpm])", "n"), (r"ou", "o"), (r"([a-z])\1+", r"\1")]
# English spelling, roughly as Japanese hears it.
ENGLISH = [
    (r"^(kn|wr|ps)", lambda match: match[0][1]),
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
]
# Scientific words came through German, and are read letter by letter: kinase is キナーゼ.
LETTER_BY_LETTER = [
    (r"c(?=[eiy])", "s"),
    (r"ph", "f"),
    (r"th", "t"),
    (r"ch|ck|c|q", "k"),
    (r"x", "kis"),
    (r"y", "i"),
    (r"(?<=[a-z]{2}[^aeious])e\b", ""),
]
# What a loan cannot keep apart, and the vowels that Japanese adds after consonants.
LOAN = [
    (r"l", "r"),
    (r"v", "b"),
    (r"z|sh", "s"),
    (r"t?chi", "ti"),
    (r"t?ch", "c"),
    (r"f", "h"),
    (r"ei", "e"),
    (r"m(?=[bp])", "n"),
    (r"u|y|(?<=[td])o(?![aeioun])", ""),
    (r"([a-z])\1+", r"\1"),
]
KATAKANA = re.compile(r"[ァ-ヺー・]+")
_compiled = cache(re.compile)  # several times as quick as re's own cache


def _rewrite(text: str, rules: Sequence[tuple]) -> str:
    for pattern, replacement in rules:
        text = _compiled(pattern).sub(replacement, text)
    return text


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
    return _rewrite(letters, HEPBURN) if re.search("[ぁ-ヺ]", word) else letters


@cache
def spelling_key(word: str) -> str:
    """Equal for Tōkyō, Tokyo and トウキョウ."""
    return _rewrite(romanise(word), SPELLING)


@cache
def loan_key(word: str) -> str:
    """Close for computer and コンピューター."""
    return _as_loan(word, ENGLISH)


@cache
def scientific_key(word: str) -> str:
    """Equal for amylase and アミラーゼ."""
    return _as_loan(word, LETTER_BY_LETTER)


def _as_loan(word: str, reading: Sequence[tuple]) -> str:
    letters = romanise(word)
    return _rewrite(letters if KATAKANA.fullmatch(word) else _rewrite(letters, reading), LOAN)


def likeness(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
    """From 0 to 1 for each pair of keys."""
    return cpdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32)
