"""A program that reads a workbook on standard input and prints one sheet's cells as JSON.

It is a process of its own because calamine lays a sheet out in full: two cells at opposite corners of a
tiny file ask for gigabytes, and a failed allocation ends whichever process it happens in.
"""

import contextlib
import io
import json
import sys
from datetime import date, datetime

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_CELLS = 1_000_000
MAX_UNPACKED = 50 * 2**20
MEMORY = 512 * 2**20


def _text(cell: object) -> str:
    if isinstance(cell, datetime):
        cell = cell.date()
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return cell.isoformat() if isinstance(cell, date) else str(cell)


def too_large(rows: int, columns: int) -> bool:
    return rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS


def _read(data: bytes, wanted: str) -> dict[str, object]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    for name in [wanted] if wanted in names else names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        if too_large(sheet.end[0] + 1, sheet.end[1] + 1):
            return {"fault": "size"}
        rows, size = [], 0
        for row in sheet.to_python(skip_empty_area=False):
            rows.append([_text(cell) for cell in row])
            size += sum(map(len, rows[-1]))  # many cells can point to one long text
            if size > MAX_UNPACKED // 5:
                return {"fault": "size"}
        return {"names": names, "name": name, "rows": rows}
    return {"names": names, "name": wanted, "rows": []}


def main() -> None:
    from python_calamine import CalamineError, PasswordError

    # Windows has no such limit and macOS may refuse it. There the caller's time limit is what holds.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    wanted = json.loads(sys.stdin.buffer.readline())
    try:
        answer = _read(sys.stdin.buffer.read(), wanted)
    except PasswordError:
        answer = {"fault": "password"}
    except (CalamineError, OSError) as error:
        answer = {"fault": "size" if "limit exceeded" in str(error) else "damaged"}
    sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode())


if __name__ == "__main__":
    main()
