"""Taggers' output: MeCab, GENIA and CoNLL-U."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hubless.errors import InputError
from hubless.formats.documents.blocks import BLOCK_CHARACTERS, Passage, TaggedWord, cut
from hubless.formats.documents.mecab import parse_mecab
from hubless.formats.source import Source

LONGEST_LINE = 10_000
# A word takes a line of up to a hundred characters, so these passages are longer than others.
PASSAGE_CHARACTERS = 4 * BLOCK_CHARACTERS
_CACHED_LINES = 1 << 18
# A preposition and an article that are written as one word (du) stay one, as terms are typed.
_CONTRACTION = re.compile(
    r"^(\d+)-(\d+)\t([^\t]*)\t.*\n\1\t[^\t]*\t[^\t]*\t(ADP\t.*)\n\2\t.*\tDET\t.*", re.M
)
_SPACED_LINE_END = re.compile(r" (?<!  ) *+\n")  # which would hide the end of a sentence
_CONTENT = re.compile(r"^(?!EOS$|#[^\t\n]*$)[^\S\n]*\S", re.MULTILINE)


@lru_cache(_CACHED_LINES)
def _genia_word(line: str) -> TaggedWord | None:
    surface, base, tag, chunk, *entity = line.rstrip().split("\t")
    if len(entity) > 1 or not (chunk == "O" or chunk.startswith(("B-", "I-"))):
        raise ValueError
    return TaggedWord(surface, base or surface, tag, "", True) if surface else None


def _conllu_word(line: str) -> TaggedWord | None:
    if line[0] == "#":
        return None
    number, form, lemma, tag, _, _, _, _, _, misc = line.rstrip().split("\t")
    if not number.isdigit():
        if not re.fullmatch(r"\d+[-.]\d+", number):
            raise ValueError
        return None  # a contraction, whose words follow, or a word that is only implied
    base = form if lemma in ("_", "") else lemma
    return TaggedWord(form, base, tag, "", "SpaceAfter=No" not in misc) if form else None


class _Layout(NamedTuple):
    parse: Callable[[str], TaggedWord | None]  # None for no word; ValueError for a bad line
    expected: str
    sentence_end: str = ""
    document_start: str = r"\A(?!)"  # a pattern for the line that marks it; here none


_LAYOUTS = {
    "mecab": _Layout(
        lru_cache(_CACHED_LINES)(parse_mecab),
        "a word and its IPAdic or UniDic features, or EOS (use MeCab's default output)",
        sentence_end="EOS",
        document_start=r"EOS$(?:(?<=^EOS\nEOS)|(?<=\AEOS))",  # what MeCab makes of a blank line
    ),
    "genia": _Layout(_genia_word, "five columns between tabs: word, base, tag, chunk and entity"),
    "conllu": _Layout(
        _conllu_word,
        "ten columns between tabs, the first a word's number",
        document_start=r"#(?<=^#) ?newdoc\b.*",
    ),
}


def read_sentence_blocks(source: Source) -> Iterator[Passage]:
    """Whole sentences of raw output, left for `read_tagged` to parse."""
    layout = _LAYOUTS[source.reading.format]
    ending, opens = f"\n{layout.sentence_end}\n", True
    chunks = (_SPACED_LINE_END.sub("\n", chunk) for chunk in source.read_text())
    for block, line in cut(chunks, [[ending], ["\n"]], PASSAGE_CHARACTERS):
        if len(block) > PASSAGE_CHARACTERS - LONGEST_LINE and ending not in block:
            source.skipped["overlong sentences cut in two"] += 1
        for number, text in enumerate(re.split(layout.document_start, block, flags=re.MULTILINE)):
            opens |= number > 0
            if _CONTENT.search(text):
                yield Passage(text, opens, line)
                opens = False
            line += text.count("\n")


def read_tagged(passage: Passage, format: str, file: str) -> Iterator[list[TaggedWord]]:
    """A passage's sentences."""
    parse, expected, sentence_end, _ = _LAYOUTS[format]
    sentence: list[TaggedWord] = []
    text = passage.text
    if format == "conllu":  # empty comments keep the lines' numbers
        text = _CONTRACTION.sub(r"#\n#\n\1\t\3\t\3\t\4", text)
    for number, line in enumerate(text.split("\n"), passage.line):
        if "\t" not in line or line.isspace():
            mark = line.strip()
            if mark == sentence_end and sentence:
                yield sentence
                sentence = []
            if mark in ("", sentence_end):
                continue
        try:
            if len(line) > LONGEST_LINE and line[0] != "#":
                raise ValueError
            if word := parse(line):
                sentence.append(word)
        except ValueError:
            raise InputError(
                f"{file}, line {number}: {line[:40]!r} is not `{format}` output; "
                f"expected {expected}, in at most {LONGEST_LINE:,} characters"
            ) from None
    if sentence:
        yield sentence
