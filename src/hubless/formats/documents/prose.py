"""Take out of a text what is no prose: control characters, addresses, placeholders."""

import re
from collections import Counter

GAP = "⋯"  # stands where code or an address stood, so that its neighbours form no term

_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2028\u2029\ud800-\udfff\ufeff\ufffd-\uffff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+[mK]")
_SEPARATORS = frozenset("\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029")
_ADDRESS = re.compile(
    r"""
    \b(?:[a-z]{2,9}://|www\.|(?:mailto:)?[\w.+-]{1,64}@(?=[\w-]+\.[a-z]))[!#-'*-;=?-~]*[\w/]
    | (?<![^\s("“”])~?/[a-z:.*][\w:.*/-]*[\w/]    # a path: /usr/share
    | \b[A-Za-z\d]++(?:(?:_|\#|::)[A-Za-z]\w*+)+  # of a thing in a program: a_b, a#b, A::B
    """,
    re.ASCII | re.VERBOSE,
)
_ADDRESS_SIGNS = ("/", "www.", "@", "_", "#", "::")
_BREAK_IN_UNSPACED_TEXT = re.compile(r"\n(?<=[、-鿿！-ﾟ]\n)\s*(?=[、-鿿！-ﾟ])")


def without_controls(text: str, skipped: Counter[str]) -> str:
    """Control characters go; those that separate words or pages become spaces."""
    text = _COLOUR_CODE.sub("\x1b", text)  # a terminal's code counts as one character
    for character in sorted(set(_CONTROLS.findall(text))):
        if character in _SEPARATORS:
            text = text.replace(character, " ")
        else:
            reason = "replacement" if character == "\ufffd" else "control"
            skipped[f"{reason} characters"] += text.count(character)
            text = text.replace(character, "")
    return text


def without_addresses(text: str) -> str:
    """Addresses and identifiers leave a gap. The pattern is slow, so it sees few lines."""
    if not any(sign in text for sign in _ADDRESS_SIGNS):
        return text
    return "\n".join(
        _ADDRESS.sub(GAP, line) if any(map(line.__contains__, _ADDRESS_SIGNS)) else line
        for line in text.split("\n")
    )


def one_line(paragraph: str) -> str:
    """As a browser shows it: a line break is a space, but nothing between kana or kanji."""
    if "\n" in paragraph:
        paragraph = _BREAK_IN_UNSPACED_TEXT.sub("", paragraph)
    return " ".join(paragraph.split())
