"""Read a workbook's sheet as tab-separated text.

The conversion runs in a process of its own (sheet_to_text.py). The Excel library loads a sheet in one native call, as a
full grid out to its farthest cell; apart, that call can be interrupted, and cannot take this process's memory.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cybridge.errors import InputError, LimitError
from cybridge.reading.limits import MAX_TABLE_CELLS, MAX_WORKBOOK_BYTES
from cybridge.wording import listed, shown


@contextmanager
def sheet_text(path: Path, size: int, sheet: str | None, numeric: bool) -> Iterator[tuple[IO[bytes], str, list[str]]]:
    """The text of `sheet` or of the first that holds a table (of numbers, if `numeric`), its name, and the others'."""
    too_large = LimitError(
        f"{path.name} is past the limit for a workbook: {MAX_TABLE_CELLS:,} cells, counted out to the farthest one in "
        f"use, and {MAX_WORKBOOK_BYTES // 2**30} GB once unpacked. Delete stray cells, or save the sheet as CSV."
    )
    if size > MAX_WORKBOOK_BYTES:
        raise too_large
    request = json.dumps({"path": str(path), "sheet": sheet, "numeric": numeric, "most": MAX_TABLE_CELLS})
    command = [sys.executable, "-P", str(Path(__file__).with_name("sheet_to_text.py")), request]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdout is not None
        try:
            answer = json.loads(child.stdout.readline() or "{}")
            if "damage" in answer and "limit exceeded" not in answer["damage"]:
                raise InputError(
                    f"{path.name} cannot be read as a workbook ({shown(answer['damage'])}). Save it again."
                )
            if "sheet" not in answer:
                raise too_large
            if answer["sheet"] is None:
                wanted = "sheet with a table" if sheet is None else f"sheet {shown(sheet)!r}"
                raise InputError(f"{path.name} has no {wanted}. Its sheets are: {listed(answer['sheets'], 12)}.")
            yield child.stdout, answer["sheet"], [one for one in answer["sheets"] if one != answer["sheet"]]
            if not child.stdout.read(1) and child.wait():
                raise InputError(f"{path.name} could not be read to its end. Save the sheet as CSV.")
        finally:
            child.kill()
