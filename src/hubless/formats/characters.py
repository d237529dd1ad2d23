"""Characters that no text should hold, and the signs of a wrong encoding."""

import re
from collections import Counter

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffd-\uffff]")
_SEPARATORS = frozenset("\v\f\r\x1c\x1d\x1e\x1f\x85\u2028\u2029")

_SAMPLE = 4096
# A run counts once, so that a stretch of padding does not condemn a file.
_NOISE = re.compile(r"[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]+")
_ISO_2022_SHIFT = re.compile(r"\x1b\$[@B]")
# EUC-JP's hiragana and katakana, when read as Shift_JIS or as a Western encoding.
_MISREAD_KANA = re.compile(r"(?:[､･¤¥][｡-ﾟ¡-ö]){2}")
_HIRAGANA = re.compile(r"[ぁ-ん]")


def clean(text: str, skipped: Counter[str]) -> str:
    """Drop control characters; those that separate words or pages become spaces."""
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
    if codec.startswith("utf-8"):
        return False
    # Text in other encodings is hardly ever valid UTF-8. A chunk's ends may cut a character.
    as_utf8 = data.decode("utf-8", "ignore")
    if len(data) - len(as_utf8.encode()) <= min(6, len(data) // 1000):
        if codec.startswith(("utf-16", "utf-32")):
            return b"\0" not in data and b" " in data and len(data) > 40
        if len(data) - len(as_utf8) > 0 and not as_utf8.isascii():
            return True
    return len(_MISREAD_KANA.findall(text)) > max(1, len(_HIRAGANA.findall(sample)))
