"""Raw Japanese, through MeCab with IPAdic."""

import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat

import ipadic
import MeCab

from hubless.languages.japanese.tags import japanese_class
from hubless.languages.tokens import END_TOKEN, Token, TokenIds

# %M is the word with the space before it. Without -U, unknown words would vanish.
MECAB_ARGUMENTS = " ".join(
    [
        ipadic.MECAB_ARGS,
        shlex.quote(r"-F%M\t%H\n"),
        shlex.quote(r"-U%M\t%H\n"),
        shlex.quote("--eos-format="),
    ]
)
# MeCab takes quadratic time on a long run of one kind of character, so sentences are bounded.
SENTENCE = re.compile(r"[^\n。]{1,1000}(?:。[」』)]{1,9}[^\n。]{0,1000}){0,3}。?")
SENTENCES_CACHED = 64  # above all for the sign that ends each segment
# Papers end sentences with ．, which arrives here as the dot of 3.5 or of J. Smith.
# Between a particle and a Latin letter it opens a name, such as .NET.
OTHER_END = re.compile(
    r"[.!?](?<=[ぁ-ー一-鿿)].)(?![.!?」』)a-z])(?!(?<=[はがをのとにやで]\.)[A-Z])"
)


def split_sentences(prose: str) -> list[str]:
    return SENTENCE.findall(OTHER_END.sub(lambda end: end[0] + "\n", prose))


class JapaneseAnalyser:
    def __init__(self) -> None:
        self.parse = lru_cache(SENTENCES_CACHED)(MeCab.Tagger(MECAB_ARGUMENTS).parse)
        self.ids = TokenIds(describe)

    def __call__(self, prose: str) -> Iterator[int]:
        """MeCab runs at once, and the ids are looked up as they are read."""
        parsed = list(map(self.parse, split_sentences(prose)))
        # A sentence's last line is empty, and stands for END.
        return map(self.ids.__getitem__, chain.from_iterable(map(str.split, parsed, repeat("\n"))))


def describe(line: str) -> Token:
    if not line:
        return END_TOKEN
    word, _, features = line.rpartition("\t")
    surface = word.lstrip() or word
    if features.endswith("*"):  # an unknown word
        tag, base, reading = features, surface, ""
    else:
        tag, base, reading, _ = features.rsplit(",", 3)
    return Token(surface, base, japanese_class(tag, surface, base), reading, surface != word)
