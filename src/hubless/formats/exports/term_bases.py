"""The exports that carry status, counts and examples: a workbook, and TBX."""

import io
from collections.abc import Sequence
from datetime import datetime
from html import escape
from pathlib import Path

from hubless.formats.exports.entry import CONTROL, Entry, Use, by_term

# Each column's width and number format. Under "@", text stays text when the cell is edited.
_PAIR_COLUMNS = [(34, "@"), (9, "0"), (34, "@"), (14, "0.000"), (12, "@")]
_COLUMNS = _PAIR_COLUMNS + [(14, "0"), (60, "@"), (24, "@")] * 2
_TBX_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{}">
<martifHeader><fileDesc><sourceDesc><p>Made by Hubless</p></sourceDesc></fileDesc></martifHeader>
<text><body>
"""


def write_xlsx(path: Path, entries: list[Entry], headers: Sequence[str]) -> None:
    """One sheet, with a row for each pair."""
    from xlsxwriter import Workbook

    term, _, candidate, _ = headers
    uses = [f"{side} {x}" for side in (term, candidate) for x in ("count", "example", "document")]

    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same bytes on every run
        sheet = book.add_worksheet()
        for column, (width, kind) in enumerate(_COLUMNS):
            sheet.set_column(column, column, width, book.add_format({"num_format": kind}))
        sheet.write_row(0, 0, [*headers, "status", *uses], book.add_format({"bold": True}))
        for row, (*pair, term_use, candidate_use) in enumerate(entries, 1):
            for column, value in enumerate([*pair, *term_use, *candidate_use]):
                if not isinstance(value, str):
                    sheet.write_number(row, column, value)
                elif value.startswith("<r>"):  # XlsxWriter would take it for its own markup
                    sheet.write_rich_string(row, column, "<", "r", value[2:])
                elif value:
                    sheet.write_string(row, column, CONTROL.sub(" ", value))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(entries), len(_COLUMNS) - 1)
    path.write_bytes(packed.getvalue())


def write_tbx(path: Path, entries: list[Entry], languages: Sequence[str]) -> None:
    """TBX version 2, which OmegaT reads: a concept a term, with its preferred translation first."""
    source, target = (escape(code.replace("_", "-")) for code in languages)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(_TBX_START.format(source))
        for number, (term, group) in enumerate(by_term(entries).items(), 1):
            file.write(f'<termEntry id="e{number}">\n<langSet xml:lang="{source}">\n')
            file.write(_tig(term, "preferred", group[0].term_use, ""))
            file.write(f'</langSet>\n<langSet xml:lang="{target}">\n')
            for e in group:
                note = f"status {e.status}, rank {e.rank}, confidence {e.confidence:.3f}, "
                usage = "preferred" if e is group[0] else "admitted"
                file.write(_tig(e.candidate, usage, e.candidate_use, note))
            file.write("</langSet>\n</termEntry>\n")
        if not entries:  # a body must hold an entry, but its term may be blank
            file.write(f'<termEntry><langSet xml:lang="{source}"><tig><term/></tig></langSet>')
            file.write("</termEntry>\n")
        file.write("</body></text>\n</martif>\n")


def _tig(term: str, usage: str, use: Use, note: str) -> str:
    """TBX's group of a term and what is known of it."""
    sentence, document = (escape(CONTROL.sub(" ", text)) for text in (use.sentence, use.document))
    origin = document and f'<admin type="source">{document}</admin>'
    example = f'<descripGrp><descrip type="context">{sentence}</descrip>{origin}</descripGrp>'
    return (
        f"<tig><term>{escape(term)}</term>"
        f'<termNote type="administrativeStatus">{usage}Term-admn-sts</termNote>'
        f"{sentence and example}<note>{note}count {use.occurrences}</note></tig>\n"
    )
