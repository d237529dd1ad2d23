"""From passages to token ids: prose by its language's analyser, else as the file cuts it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from hubless.formats.documents.blocks import PRECUT_FORMATS, Passage, TaggedWord
from hubless.formats.documents.tagged import read_tagged
from hubless.formats.documents.wiki.wikitext import strip_wikitext
from hubless.languages.language import Language
from hubless.languages.tokens import END, Pos, Token, TokenIds

TOKEN = re.compile(r"[^ \t]+")
# Analysers are fastest on many lines at once, so each line is followed by a line of this sign,
# whose token shows where the segment ends. No text holds it: it is read as a control character.
SEGMENT_SIGN = "\ufffd"


class PassageAnalyser(NamedTuple):
    ids: TokenIds[Any]
    analyse: Callable[[Passage, str], Iterable[int]]  # also takes the file's path, for errors
    segment_end: int  # the id that closes a segment; END closes every sentence


def make_analyser(format: str, language: Language) -> PassageAnalyser:
    if format not in PRECUT_FORMATS:
        return _prose_analyser(language)
    if format == "tokens":
        return _precut_analyser(
            lambda passage, _: map(TOKEN.findall, passage.text.split("\n")),
            lambda word: Token(word, word, Pos.NOUN, spaced=True),
        )

    def sentences(passage: Passage, file: str) -> Iterator[Iterable[tuple[TaggedWord, bool]]]:
        for words in read_tagged(passage, format, file):
            yield zip(words, [False, *(word.spaced for word in words)], strict=False)

    def describe(raw: tuple[TaggedWord, bool]) -> Token:
        word, follows_space = raw
        surface, base = language.normalise(word.surface), language.normalise(word.base)
        pos = language.classify(word.tag, surface, base)
        return Token(surface, base, pos, word.reading, follows_space)

    return _precut_analyser(sentences, describe)


def _prose_analyser(language: Language) -> PassageAnalyser:
    tagger = language.analyser()

    def analyse(passage: Passage, file: str) -> Iterable[int]:
        text = passage.text
        if passage.is_wikitext:
            text = strip_wikitext(text, place=f"{file}, line {passage.line}")
        lines = language.normalise(text.replace(SEGMENT_SIGN, "")) + "\n"
        return tagger(lines.replace("\n", f"\n{SEGMENT_SIGN}\n"))

    return PassageAnalyser(tagger.ids, analyse, next(iter(tagger(SEGMENT_SIGN))))


def _precut_analyser(
    sentences: Callable[[Passage, str], Iterable[Iterable[Any]]], describe: Callable[[Any], Token]
) -> PassageAnalyser:
    ids = TokenIds(describe)

    def analyse(passage: Passage, file: str) -> Iterator[int]:
        for sentence in sentences(passage, file):
            yield from map(ids.__getitem__, sentence)
            yield END

    return PassageAnalyser(ids, analyse, END)
