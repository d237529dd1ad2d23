"""The exports that carry status, counts and examples: a workbook, and TBX."""

import io
from collections.abc import Sequence
from datetime import datetime
from html import escape
from pathlib import Path

from hubless.formats.exports.entry import CONTROL, Entry, LeftOut, Use, by_term, sift

EXCEL_ROWS, EXCEL_CELL_LENGTH = 1_048_576, 32_767
_WIDTHS = (34, 9, 34, 14, 12, *(14, 60, 24) * 2)
_TBX_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{}">
<martifHeader><fileDesc><sourceDesc><p>Made by Hubless</p></sourceDesc></fileDesc></martifHeader>
<text><body>
"""


def write_xlsx(path: Path, entries: list[Entry], headers: Sequence[str]) -> LeftOut:
    """One sheet, with a row for each pair."""
    from xlsxwriter import Workbook

    kept, left_out = sift(entries, lambda w: "is too long" if len(w) > EXCEL_CELL_LENGTH else "")
    left_out += [(e.term, e.candidate, "the sheet is full") for e in kept[EXCEL_ROWS - 1 :]]
    del kept[EXCEL_ROWS - 1 :]
    term, _, candidate, _ = headers
    uses = [f"{side} {x}" for side in (term, candidate) for x in ("count", "example", "document")]

    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same bytes on every run
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})  # stays text when the cell is edited
        decimals = book.add_format({"num_format": "0.000"})
        for column, header in enumerate([*headers, "status", *uses]):
            sheet.set_column(column, column, _WIDTHS[column])
            sheet.write_string(0, column, header, bold)
        for row, (*pair, term_use, candidate_use) in enumerate(kept, 1):
            for column, value in enumerate([*pair, *term_use, *candidate_use]):
                if not isinstance(value, str):
                    sheet.write_number(
                        row, column, value, decimals if isinstance(value, float) else None
                    )
                elif value.startswith("<r>"):  # XlsxWriter would take it for its own markup
                    sheet.write_rich_string(row, column, "<", "r", value[2:], text)
                elif value:
                    sheet.write_string(row, column, CONTROL.sub(" ", value), text)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(kept), len(_WIDTHS) - 1)
    path.write_bytes(packed.getvalue())
    return left_out


def write_tbx(path: Path, entries: list[Entry], languages: Sequence[str]) -> LeftOut:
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
                standing = "preferred" if e is group[0] else "admitted"
                file.write(_tig(e.candidate, standing, e.candidate_use, note))
            file.write("</langSet>\n</termEntry>\n")
        if not entries:  # a body must hold an entry, but its term may be blank
            file.write(f'<termEntry><langSet xml:lang="{source}"><tig><term/></tig></langSet>')
            file.write("</termEntry>\n")
        file.write("</body></text>\n</martif>\n")
    return []


def _tig(term: str, standing: str, use: Use, note: str) -> str:
    """TBX's group of a term and what is known of it."""
    sentence, document = (escape(CONTROL.sub(" ", text)) for text in (use.sentence, use.document))
    origin = document and f'<admin type="source">{document}</admin>'
    example = f'<descripGrp><descrip type="context">{sentence}</descrip>{origin}</descripGrp>'
    return (
        f"<tig><term>{escape(term)}</term>"
        f'<termNote type="administrativeStatus">{standing}Term-admn-sts</termNote>'
        f"{sentence and example}<note>{note}count {use.occurrences}</note></tig>\n"
    )
