"""Tell hard-wrapped prose from text with a paragraph, sentence or item a line, and rejoin it.

Wrapping shows as lines that stop in mid-sentence and pile up against one margin.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

NARROWEST, WIDEST = 30, 240  # margins that anyone wraps at, in columns
FEW_LINES = 50
MARGIN_QUANTILE = 0.95  # of the lines' widths; a few stick out
TYPESET_FULL = 0.75  # of the margin: a typeset line of this width is full
LEAST_RUNNING = 0.25  # share of the full lines whose words show that they are cut from a paragraph
MOST_LINES_A_SENTENCE = 20

_SENTENCE_END = re.compile(r"""[.!?。．！？…:：」』][)）\]"'”’]{0,3}\s*$""")
_FULL_STOP = re.compile(r"[。．]|\.(?=[\"”)]?$| +[A-Z])", re.MULTILINE)
_INNER_STOP = re.compile(r"[。．、，]")
_ITEM = re.compile(r"\s*(?:[-*+•#>]+\s|[●○■□◆◇※]|[(（]?\d{1,2}[.)）．]\s)|　")
_FIRST_WORD = re.compile(r"[!-~]*")
_WORD = re.compile(r"[^\W\d_]+")
_RUN = re.compile(r"[ァ-ヺー]+|[㐀-鿿]+")
_LAST_SYLLABLES = re.compile(r"([^\W\d_]*)-$")


class Margin(NamedTuple):
    width: int
    measure: Callable[[str], int]


def _columns(line: str) -> int:
    """Width on a terminal, where kana and kanji take two columns as they take two bytes here."""
    return len(line.encode("cp932", "replace"))


def _characters(line: str) -> int:
    """For wrapping that counts every Japanese or Latin character alike."""
    return 2 * len(line)


class Unwrapper:
    """Call `study` on each block of a file's lines, then `paragraphs` on the runs in it."""

    def __init__(self, spaced: bool) -> None:
        self.spaced = spaced
        self.margin: Margin | None = None
        self.words: set[str] = set()

    def study(self, lines: Sequence[str]) -> None:
        broken = [
            (line, following)
            for line, following in pairwise(lines)
            if following.strip() and line.strip() and not _SENTENCE_END.search(line[-8:])
        ]
        measures = [len] if self.spaced else [_characters, _columns]
        fits = [self._fit(lines, broken, measure) for measure in measures if broken]
        _, margin = max(fits, key=lambda fit: fit[0], default=(0, None))
        if margin or len(lines) > FEW_LINES:  # a short block keeps the margin of the one before
            self.margin = margin
        if self.margin and self.spaced and any(line.endswith("-") for line, _ in broken):
            self.words = set(_WORD.findall(" ".join(lines).lower()))

    def paragraphs(self, lines: Sequence[str]) -> list[str]:
        if not self.margin:
            return [line.strip() for line in lines]
        pieces = []
        for line, following in pairwise(lines):
            if self._runs_on(line, following, self.margin):
                pieces.append(self._glue(line, following, self.margin))
            else:
                pieces.append(line.strip() + "\n")
        return "".join([*pieces, lines[-1].strip()]).split("\n")

    def _fit(
        self, lines: Sequence[str], broken: list[tuple[str, str]], measure: Callable[[str], int]
    ) -> tuple[int, Margin | None]:
        """The margin, if there is one, and how many lines end exactly on it."""
        widths = sorted(measure(line) for line, _ in broken)
        margin = Margin(widths[int(len(widths) * MARGIN_QUANTILE)], measure)
        if not NARROWEST <= margin.width <= WIDEST:
            return 0, None
        long = sum(width > margin.width / 2 for width in widths)
        full = [pair for pair in broken if self._runs_on(*pair, margin)]
        if 3 * len(full) < 2 * long:
            return 0, None
        overlong = sum(measure(line) > 1.1 * margin.width + 2 for line in lines)
        on_margin = widths.count(margin.width)
        if 4 * overlong < len(full) and self._is_running_text(lines, full):
            return on_margin, margin
        return 0, None

    def _is_running_text(self, lines: Sequence[str], full: list[tuple[str, str]]) -> bool:
        """Titles and interface strings may be of like length too, but each starts afresh."""
        running = sum(self._continues(*pair) or bool(_INNER_STOP.search(pair[0])) for pair in full)
        stops = len(_FULL_STOP.findall("\n".join(lines)))
        return running >= LEAST_RUNNING * len(full) and stops * MOST_LINES_A_SENTENCE >= len(full)

    def _runs_on(self, line: str, following: str, margin: Margin) -> bool:
        """Whether the line ends only because nothing more would fit."""
        room = margin.width - margin.measure(line)
        if room < -0.1 * margin.width - 2 or _ITEM.match(following):
            return False
        if self.spaced:
            if room <= len(following.split(maxsplit=1)[0]):
                return True
            ragged = room < 0.3 * margin.width  # as from a proportional font
        else:
            word = _FIRST_WORD.match(following)
            if room <= 4 or (word and room <= margin.measure(word[0])):
                return not (line.endswith("」") and following.startswith("「"))
            ragged = room < 0.15 * margin.width
        return ragged and self._continues(line, following) and not _SENTENCE_END.search(line[-8:])

    def _continues(self, line: str, following: str) -> bool:
        """Whether the words themselves show that a sentence goes on across the break."""
        first = following.lstrip()[0]
        if line.rstrip().endswith((",", "、", "，")):
            return True
        return first.islower() if self.spaced else "ぁ" <= first <= "ん" or first in "、。ー"

    def _glue(self, line: str, following: str, margin: Margin) -> str:
        """The line, with the ending that lets the next one follow it."""
        text, first = line.strip(), following.lstrip()[0]
        if not self.spaced:
            # Between Latin words, a line that stops short of the margin was broken at a space.
            at_space = margin.measure(line) < margin.width or line[-1] == " " or following[0] == " "
            return text + " " * (at_space and (text[-1] + first).isascii())
        if len(text) < 2 or text[-1] != "-" or text[-2] == " ":
            return text + " "
        head, tail = _LAST_SYLLABLES.search(text[-40:]), _WORD.match(following.lstrip())
        broken = head and head[1] and tail and self._is_one_word(head[1].lower(), tail[0].lower())
        return text[:-1] if broken else text

    def _is_one_word(self, head: str, tail: str) -> bool:
        """A hyphen only breaks a word if the text has that word whole elsewhere."""
        return head + tail in self.words


class TypesetUnwrapper(Unwrapper):
    """For a PDF's lines, which surely are wrapped, but hold unequal numbers of letters."""

    def study(self, lines: Sequence[str]) -> None:
        widths = sorted(map(_columns, lines))
        self.full = max(NARROWEST, TYPESET_FULL * widths[int(len(widths) * MARGIN_QUANTILE)])
        self.margin = Margin(widths[-1] + 1, _columns)
        text = "\n".join(lines).lower()
        unbroken = text.replace("-\n", "x")  # neither the parts nor the whole count as seen
        self.words = set((_WORD if self.spaced else _RUN).findall(unbroken))

    def _runs_on(self, line: str, following: str, margin: Margin) -> bool:
        if _ITEM.match(following) or _SENTENCE_END.search(line[-8:]):
            return False
        if _columns(line) >= self.full:
            return True
        if self._continues(line, following):  # but a table's short rows may start in lower case
            return not self.spaced or len(line) >= NARROWEST or line.endswith("-")
        # A table's narrow cell may break a word that stands whole elsewhere.
        head, tail = _RUN.match(line[::-1]), _RUN.match(following)
        return bool(head and tail and head[0][::-1] + tail[0] in self.words)

    def _is_one_word(self, head: str, tail: str) -> bool:
        """Typesetters break words freely, so a hyphen stays only between two known words."""
        return head + tail in self.words or not {head, tail} <= self.words
