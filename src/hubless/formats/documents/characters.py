"""Characters that no text should hold, and the signs of a wrong encoding."""

import codecs
import re
from collections import Counter

_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u2028\u2029\ud800-\udfff\ufeff\ufffd-\uffff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*+[mK]")
_SEPARATORS = frozenset("\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029")

_SAMPLE = 4096
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
# A run counts once, so that a stretch of padding does not condemn a file.
_NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]+")
_ISO_2022_SHIFT = re.compile(r"\x1b\$[@B]")
# Kana after a wrong decoding: EUC-JP's as Shift_JIS or cp1252, and UTF-8's as Shift_JIS.
_MISREAD_KANA = re.compile(r"(?:[､･¤¥][｡-ﾟ¡-ö]){2}|[縺繧繝][｡-ﾟ\ufffd]")
_KANA = re.compile(r"[ぁ-ヶ]")
_ASCII_OR_KANA = re.compile(r"[\n -~、-ヶ]")


def clean(text: str, skipped: Counter[str]) -> str:
    """Drop control characters; those that separate words or pages become spaces."""
    text = _COLOUR_CODE.sub("\x1b", text)  # a terminal's code counts as one character
    for character in sorted(set(_CONTROLS.findall(text))):
        if character in _SEPARATORS:
            text = text.replace(character, " ")
        else:
            reason = "replacement" if character == "\ufffd" else "control"
            skipped[f"{reason} characters"] += text.count(character)
            text = text.replace(character, "")
    return text


def is_garbled(text: str, data: bytes, codec: str) -> bool:
    """Whether `data`, which decoded to `text` without an error, is evidently not in `codec`."""
    sample = text[:_SAMPLE]
    if len(_NOISE.findall(sample)) > max(3, len(sample) // 5) or _ISO_2022_SHIFT.search(sample):
        return True
    if len(_MISREAD_KANA.findall(sample)) > max(1, len(_KANA.findall(sample))):
        return True
    if codec in ("utf-16-le", "utf-16-be"):  # any bytes decode, but to ideographs alone
        return len(_ASCII_OR_KANA.findall(sample)) < len(sample) // 10
    # Text in other encodings is hardly ever valid UTF-8.
    return not codec.startswith("utf") and not data[3:-3].isascii() and _is_utf8(data)


def _is_utf8(data: bytes) -> bool:
    """Allowing for a character cut at either end."""
    try:
        codecs.utf_8_decode(data[:3].lstrip(_CONTINUATION_BYTES) + data[3:], "strict", False)
    except UnicodeDecodeError:
        return False
    return True
