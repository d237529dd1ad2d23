"""Terms to look up, one a line or in one column."""

from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.formats.wordlists.delimited import WHOLE_LINES, split_rows
from hubless.formats.wordlists.names import find_header
from hubless.formats.wordlists.sheets import ListLanguage, read_sheets, trim
from hubless.formats.wordlists.table import Table


def read_terms(path: StrPath, language: ListLanguage | None = None) -> list[str]:
    """Of several columns, that of `language` is read, by name or script; else the first named."""
    terms: list[str] = []
    for sheet in read_sheets(path, _separator, [language] if language else []):
        table = Table(sheet, 1)
        if (columns := table.term_columns) and not table.is_blocklist:
            column = max(columns, key=lambda c: c.fit(language) if language else bool(c.name.role))
            terms += (entry.source for entry in table.entries([column], [], []) if entry.source)
    if not terms:
        raise InputError(f"{path}: holds no terms; give one a line")
    return list(dict.fromkeys(terms))


def _separator(lines: list[str], is_csv: bool) -> str:
    """Queries hold commas, so a line stays whole unless the file is plainly a table."""
    tabbed = sum("\t" in line.strip() for line in lines)
    for separator in ",;" if 2 * tabbed < len(lines) else "":
        rows = split_rows([*map(str.strip, lines)], separator)
        padded = all(len(row) > 1 and not row[-1] for row in rows)
        even = len(rows) > 2 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1
        tight = is_csv and even and not all(row[1].startswith(" ") for row in rows)
        header_at = find_header(list(map(trim, rows)), 1)
        if padded or tight or (header_at is not None and len(rows[header_at]) > 1):
            return separator
    return "\t" if tabbed else WHOLE_LINES
