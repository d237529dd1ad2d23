"""From passages to token ids: prose by its language's analyser, else as the file cuts it."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hubless.formats.documents.blocks import Passage
from hubless.formats.documents.readers import is_prose
from hubless.formats.documents.tagged import TaggedWord, read_tagged
from hubless.formats.documents.wiki.wikitext import strip_wikitext
from hubless.languages.language import Language
from hubless.languages.tokens import END, Pos, Token, TokenIds

TOKEN = re.compile(r"[^ \t]+")
# Analysers are fastest on many lines at once, so each line is followed by a line of this sign,
# whose token shows where the segment ends. No text holds it: it is read as a control character.
SEGMENT_SIGN = "\ufffd"


class Analyser(NamedTuple):
    ids: TokenIds[Any]
    analyse: Callable[[Passage, str], Iterable[int]]  # also takes the file's path, for errors
    segment_end: int  # the id that closes a segment; END closes every sentence


def make_analyser(format: str, language: Language) -> Analyser:
    if is_prose(format):
        return _prose_analyser(language)
    return _tokens_analyser() if format == "tokens" else _tagged_analyser(format, language)


def _prose_analyser(language: Language) -> Analyser:
    tagger = language.analyser()
    ending = f"\n{SEGMENT_SIGN}\n"

    def analyse(passage: Passage, file: str) -> Iterable[int]:
        text = passage.text
        if passage.is_wikitext:
            text = strip_wikitext(text, place=f"{file}, line {passage.line}")
        lines = text.replace(SEGMENT_SIGN, "").split("\n")
        return tagger(ending.join([*map(language.normalise, lines), ""]))

    return Analyser(tagger.ids, analyse, next(iter(tagger(SEGMENT_SIGN))))


def _tokens_analyser() -> Analyser:
    ids: TokenIds[str] = TokenIds(lambda word: Token(word, word, Pos.NOUN, spaced=True))

    def analyse(passage: Passage, file: str) -> list[int]:
        numbers: list[int] = []
        for line in passage.text.split("\n"):
            numbers += map(ids.__getitem__, TOKEN.findall(line))
            numbers.append(END)
        return numbers

    return Analyser(ids, analyse, END)


def _tagged_analyser(format: str, language: Language) -> Analyser:
    def describe(raw: tuple[TaggedWord, bool]) -> Token:
        word, spaced = raw
        surface, base = language.normalise(word.surface), language.normalise(word.base)
        return Token(
            surface, base, language.classify(word.tag, surface, base), word.reading, spaced
        )

    ids = TokenIds(describe)

    def analyse(passage: Passage, file: str) -> list[int]:
        numbers: list[int] = []
        for sentence in read_tagged(passage, format, file):
            spaced = [False, *(word.spaced for word in sentence)]
            numbers += map(ids.__getitem__, zip(sentence, spaced, strict=False))
            numbers.append(END)
        return numbers

    return Analyser(ids, analyse, END)
