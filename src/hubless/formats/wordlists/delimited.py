"""Lines of text as cells: which character parts them, and what quotation marks mean."""

import csv
import re
from collections import Counter

Row = list[str]

SEPARATORS = ("\t", ",", ";", "|", "，", "=", ":", "：", "→", "、")
SPACES = " "  # any run of white space
WHOLE_LINES = ""
_MAX_LINES_IN_A_ROW = 100
_TAB_WEIGHT = 5  # terms often hold commas, and never tabs
_SPACED_SHARE = 0.8  # of the lines, for spaces to be the separator


def likeliest_separator(lines: list[str]) -> str:
    """The separator that parts the most lines most evenly."""

    def parted(separator: str) -> Counter[int]:
        widths = (len(split_line(line.strip(), separator)) for line in lines)
        return Counter(width for width in widths if width > 1)

    def evenness(separator: str) -> tuple[int, int]:
        widths = parted(separator)
        width, lines_of_width = widths.most_common(1)[0] if widths else (0, 0)
        score = (
            _TAB_WEIGHT * widths.total() if separator == "\t" else widths.total() + lines_of_width
        )
        return score, width if separator in ",;|" else 0

    best = max(SEPARATORS, key=evenness)
    lines_with_best = sum(best in line for line in lines)
    spaced = parted(SPACES).total() >= _SPACED_SHARE * len(lines)
    return SPACES if (spaced and 2 * lines_with_best < len(lines)) or not parted(best) else best


def is_comment(line: str, separator: str) -> bool:
    """An entry or a header can start with # too, but then it has several cells."""
    if separator in SEPARATORS:
        return line.startswith(("#", "```")) and separator not in line.rstrip(f"{separator}\n")
    return line.startswith(("# ", "```"))


def split_rows(lines: list[str], separator: str) -> list[Row]:
    """Rows by CSV's rules, except that a stray quotation mark is part of its term."""
    rows, done = [], 0
    while done < len(lines):
        row, used = split_line(lines[done], separator), 1
        if separator in SEPARATORS and lines[done].count('"') % 2:
            row, used = _long_row(lines[done : done + _MAX_LINES_IN_A_ROW], separator) or (row, 1)
        rows.append(row)
        done += used
    return rows


def split_line(line: str, separator: str) -> Row:
    """One line's cells. Only a cell that is quoted from end to end loses its marks."""
    line = line.rstrip("\n")
    if separator == SPACES:
        line = " ".join(line.split())
    if '"' not in line:
        return line.split(separator) if separator else [line]
    end = f"({re.escape(separator)}|$)" if separator else "($)"
    cells = []
    for match in re.finditer(rf'(?:[ \u3000]*+"((?:[^"]|"")*+)"[ \u3000]*?|(.*?)){end}', line):
        quoted, bare, closing = match.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if not closing:
            break
    return cells


def _long_row(lines: list[str], separator: str) -> tuple[Row, int] | None:
    """The first row and its count of lines, if a quoted cell of it holds line breaks."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        row = next(reader)
    except csv.Error:
        return None
    swallowed_rows = any("\t" in text and "\n" in text for text in row)
    return None if swallowed_rows else (row, reader.line_num)
