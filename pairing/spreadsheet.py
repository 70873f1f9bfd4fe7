"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)(\s*[-+=@＝＋－＠]|[\t\r])")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """An apostrophe goes before any cell that would run as a formula. Negative numbers stay numbers."""
    output = io.StringIO()
    cells = (("" if cell is None else str(cell) for cell in row) for row in rows)
    csv.writer(output).writerows([f"'{c}" if _FORMULA.match(c) else c for c in row] for row in cells)
    return output.getvalue()
