"""The cells of a spreadsheet, as they show."""

import zipfile
from functools import partial
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from hubless.errors import InputError
from hubless.formats.capped import check_unpacked, read_capped

MOST_CELLS = 5_000_000  # from A1 to the last filled one

Workbook = dict[str, list[list[str]]]


def read_workbook(path: Path, *, fill_merged: bool = False) -> Workbook:
    """The rows of each visible sheet, by name. `fill_merged` repeats a merged cell downwards."""
    return read_capped(partial(_read, fill_merged=fill_merged), path)


def _read(path: Path, fill_merged: bool) -> Workbook:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                check_unpacked(path, sum(member.file_size for member in archive.infolist()))
                fill_merged &= "content.xml" not in archive.namelist()  # those of ods are not read
        return _sheets(path, fill_merged)
    except (InputError, MemoryError):
        raise
    except BaseException as error:  # the parser's panics are not Exceptions
        raise InputError(
            f"{path}: not a readable workbook ({error}); save it as xlsx, without a password"
        ) from None


def _sheets(path: Path, fill_merged: bool) -> Workbook:
    with path.open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=fill_merged)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                raise InputError(f"{path}: past the limit of {MOST_CELLS:,} cells; split it")
            rows = sheet.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if fill_merged else []:
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            sheets[about.name] = [[*map(_as_shown, row)] for row in rows]
    return sheets


def _as_shown(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    return str(cell).upper() if isinstance(cell, bool) else str(cell).removesuffix(".0")
