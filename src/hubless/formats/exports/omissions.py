"""The suggestions that an export's format cannot hold."""

import re
from collections.abc import Callable, Iterable

from hubless.formats.suggestions import Suggestion

LeftOut = list[tuple[str, str, str]]  # term, candidate, reason

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")


def sift(
    suggestions: Iterable[Suggestion], objection: Callable[[str, str], str] | None = None
) -> tuple[list[Suggestion], LeftOut]:
    """What can be written, and the rest. `objection(term, candidate)` gives a reason, or ""."""
    kept, left_out = [], []
    for suggestion in suggestions:
        pair = suggestion.term, suggestion.candidate
        if reason := _flaw(pair[0]) or _flaw(pair[1]) or (objection and objection(*pair)):
            left_out.append((*pair, reason))
        else:
            kept.append(suggestion)
    return kept, left_out


def _flaw(text: str) -> str:
    if _CONTROL.search(text):
        return "holds a control character"
    return "" if text and text == text.strip() else "is empty, or has white space at an end"
