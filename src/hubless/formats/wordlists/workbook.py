"""The cells of a spreadsheet, read in a child process whose memory is capped.

A workbook of a few kilobytes can unpack to gigabytes in many ways (one far-off cell, one long text
used a million times), and the parser aborts the whole process when memory runs out.
"""

import json
import os
import resource
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from hubless.errors import InputError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
MAX_UNPACKED_BYTES = 250_000_000
MAX_CELLS = 5_000_000
MAX_MEMORY_BYTES = 1_000_000_000
_TOO_LARGE, _UNREADABLE = 3, 4  # the child's exit statuses


def read_workbook(path: Path, *, fill_merged: bool = False) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, by name. `fill_merged` repeats a merged cell downwards."""
    command = [sys.executable, "-P", "-m", __name__, str(path), str(fill_merged)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    child = subprocess.run(command, env=environment, capture_output=True, check=False)
    if child.returncode == _UNREADABLE:
        raise InputError(f"{path}: not a readable workbook; save it as xlsx, without a password")
    if child.returncode == _TOO_LARGE or child.returncode < 0:
        raise InputError(
            f"{path}: the workbook is too large (the limits are {MAX_CELLS:,} cells up to the last "
            f"filled one, {MAX_UNPACKED_BYTES // 10**6} MB unpacked and "
            f"{MAX_MEMORY_BYTES // 10**9} GB of memory); copy the terms to a new workbook"
        )
    child.check_returncode()
    return json.loads(child.stdout)


def _load(path: str, merges: bool) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            merges &= "content.xml" not in archive.namelist()  # those of ods cannot be read
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise MemoryError
    with Path(path).open("rb") as file:
        book = CalamineWorkbook.from_filelike(file)
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_CELLS:
                raise MemoryError
            rows = sheet.to_python(skip_empty_area=False)
            for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else []:
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
            sheets[about.name] = [[_as_shown(cell) for cell in row] for row in rows]
    return sheets


def _as_shown(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # a lower cap is already in force, or the system offers none
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        sys.stdout.write(json.dumps(_load(sys.argv[1], sys.argv[2] == "True")))
    except MemoryError:
        sys.exit(_TOO_LARGE)
    except BaseException as error:  # the parser's panics are not Exceptions
        sys.exit(_TOO_LARGE if "limit exceeded" in str(error) else _UNREADABLE)
