"""Plain text and ready-made tokens. In both, a blank line starts a document."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hubless.formats.documents.blocks import PROSE_BOUNDARIES, Block, cut
from hubless.formats.documents.wrapping import Unwrapper


def read_prose(chunks: Iterable[str], language: str) -> Iterator[Block]:
    """A paragraph a line, with hard-wrapped lines rejoined."""
    unwrapper = Unwrapper(language)
    for text, opens, line in _documents(cut(chunks, PROSE_BOUNDARIES), unwrapper):
        yield "\n".join(text), opens, line


def read_tokens(chunks: Iterable[str]) -> Iterator[Block]:
    for lines, opens, line in _documents(cut(chunks, [["\n"], [" ", "\t"]]), None):
        yield "\n".join(lines), opens, line


def _documents(
    blocks: Iterable[tuple[str, int]], unwrapper: Unwrapper | None
) -> Iterator[tuple[list[str], bool, int]]:
    """The runs of lines between blank lines and block ends."""
    opens, inside_line = True, False
    for block, number in blocks:
        lines = block.removesuffix("\n").split("\n")
        if inside_line and not lines[0].strip():  # the end of a long line, not a blank one
            lines, number = lines[1:], number + 1
        inside_line = not block.endswith("\n")
        if unwrapper:
            unwrapper.study(lines)
        for blank, group in groupby(lines, lambda line: not line or line.isspace()):
            run = list(group)
            if not blank:
                yield unwrapper.paragraphs(run) if unwrapper else run, opens, number
            opens = blank
            number += len(run)
