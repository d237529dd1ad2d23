"""One way to token ids for each corpus format."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hubless.formats.documents.readers import Passage
from hubless.formats.documents.tagged import TaggedWord, read_tagged
from hubless.formats.documents.wikitext import strip_wikitext
from hubless.languages import language_for
from hubless.languages.tokens import END, Pos, Token, TokenIds

TOKEN = re.compile(r"[^ \t]+")


class Analyser(NamedTuple):
    ids: TokenIds[Any]
    analyse: Callable[[Passage], Iterable[int]]  # every sentence is closed by END


def make_analyser(format: str, language: str) -> Analyser:
    if format == "tokens":
        return _tokens_analyser()
    if format in ("mecab", "genia", "conllu"):
        return _tagged_analyser(format, language)
    if format == "mediawiki":
        return _prose_analyser(
            language, lambda page: strip_wikitext(page.text, place=f"{page.file}, line {page.line}")
        )
    return _prose_analyser(language, lambda passage: passage.text)


def _prose_analyser(language: str, to_prose: Callable[[Passage], str]) -> Analyser:
    tagger, normalise = language_for(language).analyser(), language_for(language).normalise
    return Analyser(tagger.ids, lambda passage: tagger(normalise(to_prose(passage))))


def _tokens_analyser() -> Analyser:
    ids: TokenIds[str] = TokenIds(lambda word: Token(word, word, Pos.NOUN, spaced=True))

    def analyse(passage: Passage) -> list[int]:
        numbers: list[int] = []
        for line in passage.text.split("\n"):
            numbers += map(ids.__getitem__, TOKEN.findall(line))
            numbers.append(END)
        return numbers

    return Analyser(ids, analyse)


def _tagged_analyser(format: str, language: str) -> Analyser:
    classify, normalise = language_for(language).classify, language_for(language).normalise

    def describe(raw: tuple[TaggedWord, bool]) -> Token:
        word, spaced = raw
        surface, base = normalise(word.surface), normalise(word.base)
        return Token(surface, base, classify(word.tag, surface, base), word.reading, spaced)

    ids = TokenIds(describe)

    def analyse(passage: Passage) -> list[int]:
        numbers: list[int] = []
        for sentence in read_tagged(passage, format):
            spaced = [False, *(word.spaced for word in sentence)]
            numbers += map(ids.__getitem__, zip(sentence, spaced, strict=False))
            numbers.append(END)
        return numbers

    return Analyser(ids, analyse)
