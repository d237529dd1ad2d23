"""Plain text and ready-made tokens. In both, a blank line starts a document."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hubless.formats.documents.blocks import PROSE_BOUNDARIES, Passage, cut
from hubless.formats.documents.prose import without_controls
from hubless.formats.documents.wrapping import Unwrapper
from hubless.formats.source import Source


def read_text(source: Source) -> Iterator[Passage]:
    return read_prose(_chunks(source), source.reading.spaced)


def read_prose(chunks: Iterable[str], spaced: bool) -> Iterator[Passage]:
    """A paragraph a line, with hard-wrapped lines rejoined."""
    return _documents(cut(chunks, PROSE_BOUNDARIES), Unwrapper(spaced))


def read_tokens(source: Source) -> Iterator[Passage]:
    return _documents(cut(_chunks(source), [["\n"], [" ", "\t"]]), None)


def _chunks(source: Source) -> Iterator[str]:
    """Control characters go first, since they would hide blank lines and margins."""
    return (without_controls(chunk, source.skipped) for chunk in source.read_text())


def _documents(blocks: Iterable[tuple[str, int]], unwrapper: Unwrapper | None) -> Iterator[Passage]:
    """The runs of lines between blank lines and block ends."""
    opens, inside_line = True, False
    for block, _ in blocks:
        lines = block.removesuffix("\n").split("\n")
        if inside_line and not lines[0].strip():  # the end of a long line, not a blank one
            del lines[0]
        inside_line = not block.endswith("\n")
        if unwrapper:
            unwrapper.study(lines)
        for blank, group in groupby(lines, lambda line: not line or line.isspace()):
            if not blank:
                run = list(group)
                yield Passage("\n".join(unwrapper.paragraphs(run) if unwrapper else run), opens)
            opens = blank
