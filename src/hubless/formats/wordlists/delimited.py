"""Lines of text as cells: what parts them, and what quotation marks mean."""

import re
from collections import Counter

Row = list[str]

# Separators are patterns. Those of spreadsheets come first, then those that people type.
SAVED = (",", ";", r"\|")
SEPARATORS = ("\t", *SAVED, "，", "[-=]+>|[=＝→⇒]", ":", "：", "、", " [-–—/] ")
SPACES = r"[^\S\n]+"
WHOLE_LINES = "(?!)"
_TAB_WEIGHT = 5  # terms often hold commas, and never tabs
_SPACED_SHARE = 0.8  # of the lines, for spaces to be the separator
_PADDING = "[ \u3000]*"


def split_rows(lines: list[str], separator: str) -> list[Row]:
    """By CSV's rules, except that only a cell that is quoted from end to end loses its marks."""
    text = "\n".join(map(str.strip, lines) if separator == SPACES else lines) + "\n"
    # In a table, quotes may hold line breaks or tabs. With both, a stray mark has swallowed rows.
    inside = r'(?:[^"\n]|"")*+' + r'|(?:[^"\t]|"")*+' * (separator in SEPARATORS)
    cell = rf'(?:{_PADDING}+"({inside})"{_PADDING}?|(.*?))(\n|{separator})'
    rows: list[Row] = [[]]
    for quoted, bare, end in re.findall(cell, text):
        rows[-1].append(bare or quoted.replace('""', '"'))
        if end == "\n":
            rows.append([])
    return rows[:-1]


def likeliest_separator(lines: list[str]) -> str:
    """The separator that parts the most lines most evenly."""

    def parted(separator: str) -> Counter[int]:
        rows = split_rows([*map(str.strip, lines)], separator)
        return Counter(len(row) for row in rows if len(row) > 1)

    def evenness(separator: str) -> tuple[int, int]:
        widths = parted(separator)
        width, lines_of_width = widths.most_common(1)[0] if widths else (0, 0)
        if separator == "\t":
            return _TAB_WEIGHT * widths.total(), 0
        return widths.total() + lines_of_width, width if separator in SAVED else 0

    best = max(SEPARATORS, key=evenness)
    lines_with_best = sum(bool(re.search(best, line)) for line in lines)
    spaced = parted(SPACES).total() >= _SPACED_SHARE * len(lines)
    return SPACES if (spaced and 2 * lines_with_best < len(lines)) or not parted(best) else best
