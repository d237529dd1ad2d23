"""Plain text and ready-made tokens. In both, a blank line starts a document."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hubless.formats.documents.blocks import PROSE_BOUNDARIES, Passage, cut
from hubless.formats.documents.prose import without_controls
from hubless.formats.documents.wrapping import find_unwrapper
from hubless.formats.source import Source

FEW_LINES = 50  # too few to show a margin, so they are judged with the block before
TOKEN_BOUNDARIES = (("\n",), (" ", "\t"))


def read_text(source: Source) -> Iterator[Passage]:
    """Control characters go first, since they would hide blank lines and margins."""
    chunks = (without_controls(chunk, source.skipped) for chunk in source.read_text())
    return read_prose(chunks, source.reading.spaced, verbatim=source.reading.format == "tokens")


def read_prose(chunks: Iterable[str], spaced: bool, verbatim: bool = False) -> Iterator[Passage]:
    """The runs of lines between blank ones. Unless `verbatim`, hard-wrapped lines are rejoined."""
    opens, inside_line = True, False
    lines: list[str] = []
    for block, _ in cut(chunks, TOKEN_BOUNDARIES if verbatim else PROSE_BOUNDARIES):
        earlier, lines = lines, block.removesuffix("\n").split("\n")
        if inside_line and not lines[0].strip():  # the end of a long line, not a blank one
            del lines[0]
        inside_line = not block.endswith("\n")
        sample = lines if len(lines) > FEW_LINES else earlier + lines
        unwrapper = None if verbatim else find_unwrapper(sample, spaced)
        for blank, group in groupby(lines, lambda line: not line.strip()):
            if not blank:
                run = list(group)
                paragraphs = unwrapper.paragraphs(run) if unwrapper else map(str.strip, run)
                yield Passage("\n".join(run if verbatim else paragraphs), opens)
            opens = blank
