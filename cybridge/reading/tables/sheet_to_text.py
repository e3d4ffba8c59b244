"""A script that workbook.py runs: writes a line of JSON about a workbook, then one sheet as tab-separated text."""

import contextlib
import csv
import io
import json
import sys
from pathlib import Path
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

BYTES_PER_CELL = 128


def text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def mostly_numbers(sheet: CalamineSheet) -> bool:
    rows = sheet.to_python(nrows=max(10, 20_000 // sheet.width))
    cells = [text(cell) for row in rows for cell in row[1:] if cell != ""]
    return 2 * sum(cell.lstrip("-")[:1].isdigit() for cell in cells) > len(cells)


def choose(book: CalamineWorkbook, wanted: str | None, numeric: bool) -> str | None:
    if wanted is not None:
        by_number = {str(number): name for number, name in enumerate(book.sheet_names, 1)}
        return wanted if wanted in book.sheet_names else by_number.get(wanted)
    visible = [
        one.name
        for one in book.sheets_metadata
        if one.typ == SheetTypeEnum.WorkSheet and one.visible == SheetVisibleEnum.Visible
    ]
    if len(visible) == 1:
        return visible[0]
    first = None
    for name in visible:
        sheet = book.get_sheet_by_name(name)
        if sheet.height and (not numeric or mostly_numbers(sheet)):
            return name
        first = first or (name if sheet.height else None)
    return first


def convert(path: str, sheet: str | None, numeric: bool, most: int) -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # A lower limit is already set.
            resource.setrlimit(resource.RLIMIT_DATA, (BYTES_PER_CELL * most,) * 2)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="") as output:
        answer: dict[str, Any]
        try:
            with Path(path).open("rb") as file:
                book = CalamineWorkbook.from_filelike(file)
            name = choose(book, sheet, numeric)
            cells = None if name is None else book.get_sheet_by_name(name)
            answer = {"sheet": name, "sheets": book.sheet_names}
        except BaseException as error:  # A panic in Rust is no Exception.
            answer, cells = {"damage": str(error)}, None
        rows, columns = cells.end if cells is not None and cells.end else (-1, -1)
        if (rows + 1) * (columns + 1) > most:
            return
        output.write(json.dumps(answer) + "\n")
        if cells is not None and rows >= 0:
            margin = [""] * (columns + 1 - cells.width)
            lines = (margin + row for row in cells.iter_rows())
            csv.writer(output, "excel-tab").writerows([text(cell).replace("\n", " ") for cell in row] for row in lines)


if __name__ == "__main__":
    convert(**json.loads(sys.argv[1]))
