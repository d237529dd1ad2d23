"""Sudachi's synonym dictionary: a word a line, in numbered groups."""

from collections.abc import Sequence
from pathlib import Path

from hubless.formats.exports.omissions import LeftOut, sift
from hubless.formats.suggestions import Suggestion, by_term
from hubless.formats.tables import StrPath

_BOTH_WAYS, _ONLY_REACHED, _NEVER = "0", "1", "2"  # how a search expands from and to a word
_FIRST_GROUP = 100_001  # clear of the numbers in Sudachi's own dictionary


def write_sudachi(path: StrPath, suggestions: Sequence[Suggestion]) -> LeftOut:
    """A group for each term. Only the term expands, so its synonyms do not reach each other."""

    def objection(term: str, candidate: str) -> str:
        # The format allows quoting, but its own dictionary builder splits at every comma.
        return "holds a comma or a quotation mark" if {",", '"'} & {*term, *candidate} else ""

    kept, left_out = sift(suggestions, objection)
    groups = []
    for number, (term, group) in enumerate(by_term(kept).items(), _FIRST_GROUP):
        words = dict.fromkeys([term, *(suggestion.candidate for suggestion in group)])
        lines = (
            f"{number},1,{_BOTH_WAYS if word == term else _ONLY_REACHED},{n},0,0,0,(),{word},,\n"
            for n, word in enumerate(words, 1)
        )
        groups.append("".join(lines))
    Path(path).write_text("\n".join(groups), encoding="utf-8", newline="")
    return left_out
