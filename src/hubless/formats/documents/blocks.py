"""What readers give, and the cutting of a stream of text into blocks of bounded size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

BLOCK_CHARACTERS = 1 << 16
PRECUT_FORMATS = ("tokens", "mecab", "genia", "conllu")  # words that a tool has cut, and no prose


class Passage(NamedTuple):
    """A piece of one document. Each line of prose is a segment: a paragraph, a cell or a unit."""

    text: str
    opens_document: bool = True
    line: int = 1  # where it starts in the file, for errors in tagged text and wikitext
    units: Sequence[int] = ()  # in a memory, what identifies each line's translation unit
    is_wikitext: bool = False  # stripping is slow, so it is left to the shards


class TaggedWord(NamedTuple):
    surface: str
    base: str
    tag: str  # MeCab's parts of speech joined by commas, a Penn tag, or UPOS
    reading: str  # katakana, or ""
    spaced: bool  # whether a space follows


# Strings to cut after, in groups from the best to the last resort.
Boundaries = Sequence[Sequence[str]]

PROSE_BOUNDARIES: Boundaries = (
    ("\n\n",),
    (".\n", "。\n", "．\n"),
    ("\n",),
    ("。", "．", ". "),
    ("？", "！", "? ", "! "),
    (" ", "\t", "、", "　"),
)


def cut(
    chunks: Iterable[str], boundaries: Boundaries, size: int = BLOCK_CHARACTERS
) -> Iterator[tuple[str, int]]:
    """Blocks of at most `size` characters that add up to the text, each with its first line."""
    rest, line = "", 1
    for chunk in chunks:
        text, start = rest + chunk, 0
        while len(text) - start > size:
            end = _last_boundary(text, start, start + size, boundaries)
            yield text[start:end], line
            line += text.count("\n", start, end)
            start = end
        rest = text[start:]
    if rest:
        yield rest, line


def cut_document(text: str, line: int = 1) -> Iterator[Passage]:
    """One document's paragraphs, which all count as standing on `line`."""
    for number, (block, _) in enumerate(cut([text], PROSE_BOUNDARIES[2:])):
        if block := block.strip():
            yield Passage(block, number == 0, line)


def _last_boundary(text: str, start: int, stop: int, boundaries: Boundaries) -> int:
    for marks in boundaries:
        ends = [at + len(mark) for mark in marks if (at := text.rfind(mark, start, stop)) >= 0]
        if ends:
            return max(ends)
    return stop
