"""Tell hard-wrapped prose from text with a paragraph, sentence or item a line, and rejoin it.

Wrapping shows as lines that stop in mid-sentence and pile up against one margin.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

NARROWEST, WIDEST = 30, 240  # margins that anyone wraps at, in columns
MARGIN_QUANTILE = 0.95  # of the lines' widths; a few stick out
OVERHANG = 1.1  # times the margin: a wider line was not wrapped at it
SLACK = 4  # columns that Japanese may leave empty, so that no line starts with a stop
RAGGED_SPACED, RAGGED_UNSPACED = 0.3, 0.15  # of the margin, left empty by a proportional font
TYPESET_FULL = 0.75  # of the margin: a typeset line of this width is full
LEAST_FULL = 2 / 3  # share of the broken lines that pass half the margin
MOST_OVERHANGING, LEAST_RUNNING, LEAST_STOPS = 0.25, 0.25, 0.05  # for each full line

_STOPS, _CLOSERS = tuple(".!?。．！？…:：」』"), ")）]\"'”’"
_FULL_STOP = re.compile(r"[。．]|\.(?=[\"”)]?$| +[A-Z])", re.MULTILINE)
_INNER_STOP = re.compile(r"[。．、，]")
_ITEM = re.compile(r"\s*(?:[-*+•#>]+\s|[●○■□◆◇※]|[(（]?\d{1,2}[.)）．]\s)|　")
_LATIN_WORD = re.compile(r"[!-~]+")
_WORD = re.compile(r"[^\W\d_]+")
_RUN = re.compile(r"[ァ-ヺー]+|[㐀-鿿]+")


def _columns(line: str) -> int:
    """Width on a terminal, where kana and kanji take two columns as they take two bytes here."""
    return len(line.encode("cp932", "replace"))


def _characters(line: str) -> int:
    """For wrapping that counts every Japanese or Latin character alike."""
    return 2 * len(line)


def _ends_sentence(line: str) -> bool:
    return line.rstrip().rstrip(_CLOSERS).endswith(_STOPS)


class Unwrapper:
    """Rejoins the lines of a block, if they are wrapped at the margin that a sample shows."""

    def __init__(
        self,
        lines: Sequence[str],
        spaced: bool,
        measure: Callable[[str], int],
        sample: Sequence[str],
    ) -> None:
        self.lines, self.spaced, self.measure = lines, spaced, measure
        self.widths = sorted(map(measure, sample))
        self.margin = self.widths[int(len(sample) * MARGIN_QUANTILE)]

    def paragraphs(self, lines: Sequence[str]) -> list[str]:
        pieces = [
            self._glue(line, following) if self._runs_on(line, following) else line.strip() + "\n"
            for line, following in pairwise(lines)
        ]
        return "".join([*pieces, lines[-1].strip()]).split("\n")

    def explains(self, broken: list[tuple[str, str]]) -> bool:
        """Whether the margin is why these lines break before the following ones."""
        if not NARROWEST <= self.margin <= WIDEST:
            return False
        full = [pair for pair in broken if self._runs_on(*pair)]
        # Titles and interface strings may be of like length too, but each starts afresh.
        running = (self._continues(*pair) or bool(_INNER_STOP.search(pair[0])) for pair in full)
        return (
            len(full) >= LEAST_FULL * sum(width > self.margin / 2 for width in self.widths)
            and sum(running) >= LEAST_RUNNING * len(full)
            and sum(map(self._overhangs, self.lines)) < MOST_OVERHANGING * len(full)
            and len(_FULL_STOP.findall("\n".join(self.lines))) >= LEAST_STOPS * len(full)
        )

    def _overhangs(self, line: str) -> bool:
        return self.measure(line) > OVERHANG * self.margin + 2

    def _runs_on(self, line: str, following: str) -> bool:
        """Whether the line ends only because nothing more would fit."""
        room = self.margin - self.measure(line)
        if self.spaced:
            full = room <= len(following.split(maxsplit=1)[0])
        else:
            word = _LATIN_WORD.match(following)
            full = room <= max(SLACK, self.measure(word[0]) if word else 0)
        if full:
            new_speaker = not self.spaced and line.endswith("」") and following.startswith("「")
            return not (new_speaker or _ITEM.match(following) or self._overhangs(line))
        ragged = room < (RAGGED_SPACED if self.spaced else RAGGED_UNSPACED) * self.margin
        return ragged and self._continues(line, following) and not _stays_apart(line, following)

    def _continues(self, line: str, following: str) -> bool:
        """Whether the words themselves show that a sentence goes on across the break."""
        first = following.lstrip()[0]
        if line.rstrip().endswith((",", "、", "，")):
            return True
        return first.islower() if self.spaced else "ぁ" <= first <= "ん" or first in "、。ー"

    def _glue(self, line: str, following: str) -> str:
        """The line, with the ending that lets the next one follow it."""
        text = line.strip()
        if not self.spaced:
            is_latin = (text[-1] + following.lstrip()[0]).isascii()
            return text + " " if is_latin and self._broke_at_space(line, following) else text
        if len(text) < 2 or text[-1] != "-" or text[-2] == " ":
            return text + " "
        head, tail = _WORD.match(text[-2::-1]), _WORD.match(following.lstrip())
        broken = head and tail and self._is_one_word(head[0][::-1].lower(), tail[0].lower())
        return text[:-1] if broken else text

    def _broke_at_space(self, line: str, following: str) -> bool:
        return self.measure(line) < self.margin or " " in (line[-1], following[0])

    def _is_one_word(self, head: str, tail: str) -> bool:
        """A hyphen only breaks a word if the text has that word whole elsewhere."""
        return head + tail in self._words

    @cached_property
    def _words(self) -> set[str]:
        unbroken = "\n".join(self.lines).lower().replace("-\n", "x")  # hides parts and whole alike
        return set((_WORD if self.spaced else _RUN).findall(unbroken))


def _stays_apart(line: str, following: str) -> bool:
    return _ends_sentence(line) or bool(_ITEM.match(following))


def find_unwrapper(lines: Sequence[str], spaced: bool) -> Unwrapper | None:
    """Of the margins that explain the breaks, the one that most lines end on exactly."""
    broken = [
        (line, following)
        for line, following in pairwise(lines)
        if not _ends_sentence(line) and line.strip() and following.strip()
    ]
    if not broken:
        return None
    measures = [len] if spaced else [_characters, _columns]
    sample = [line for line, _ in broken]
    candidates = (Unwrapper(lines, spaced, measure, sample) for measure in measures)
    fitting = [candidate for candidate in candidates if candidate.explains(broken)]
    return max(fitting, key=lambda fit: fit.widths.count(fit.margin), default=None)


class TypesetUnwrapper(Unwrapper):
    """For a PDF's lines, which surely are wrapped, but hold unequal numbers of letters."""

    def __init__(self, lines: Sequence[str], spaced: bool) -> None:
        super().__init__(lines, spaced, _columns, lines)

    def _runs_on(self, line: str, following: str) -> bool:
        if _stays_apart(line, following):
            return False
        if _columns(line) >= max(NARROWEST, TYPESET_FULL * self.margin):
            return True
        if self._continues(line, following):  # but a table's short rows may start in lower case
            return not self.spaced or len(line) >= NARROWEST or line.endswith("-")
        # A table's narrow cell may break a word that stands whole elsewhere.
        head, tail = _RUN.match(line[::-1]), _RUN.match(following)
        return bool(head and tail and head[0][::-1] + tail[0] in self._words)

    def _broke_at_space(self, line: str, following: str) -> bool:
        return True

    def _is_one_word(self, head: str, tail: str) -> bool:
        """Typesetters break words freely, so a hyphen stays only between two known words."""
        return head + tail in self._words or not {head, tail} <= self._words
