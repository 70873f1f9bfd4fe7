"""A file or pasted text as rows of cells."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pairing.decoding import decode
from pairing.message import Refusal, _
from pairing.names import clean
from tournaments.lists import workbook
from tournaments.lists.headings import HEADER_WITHIN, is_caption, recognised
from tournaments.lists.workbook import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED, too_large

MAX_BYTES = 5 * 2**20
MAX_SECONDS = 10
COVER_LINES = 5
MAX_CELL = 300  # characters kept of a cell, which is more than any field holds

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_A_LIST = re.compile(r"\s*(%PDF|\{\\rtf|<(!doctype|html|table|\?xml)|[\[{]\s*[\"{])", re.IGNORECASE)
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-•*–])\s+")
_NAME_AND_RATING = re.compile(r"(\D+?)[ ,:(–-]{1,3}([12]\d{3}|[1-9]\d\d)\)?")
# An apostrophe that keeps a cell from being a formula, or ="007", which keeps it from being a number.
_SPREADSHEET_GUARD = re.compile(r"^'(?=[-+=@])|^=\"(.*)\"$")


class Line(NamedTuple):
    number: int  # as an editor or a spreadsheet counts
    cells: list[str]  # as far as the last that is filled

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    lines: list[Line]  # without the blank ones
    encoding: str = ""  # of a text file
    name: str = ""  # of the sheet in a workbook
    names: Sequence[str] = ()  # of all its sheets


def read_sheet(data: bytes, *, encoding: str = "", name: str = "") -> Sheet:
    if len(data) > MAX_BYTES:
        raise Refusal(_("A list can be at most %(limit)s MB.", limit=MAX_BYTES >> 20))
    if data.startswith((_ZIP, _OLE)):
        return _from_workbook(data, name) if name else _past_cover(data)
    text, encoding = decode(data, encoding)
    if _NOT_A_LIST.match(text, 0, 4096):
        raise Refusal(_("This is not a list of entrants. Save it as CSV, XLSX or ODS, or paste its cells."))
    if "\0" in text:
        raise Refusal(
            _("The file holds NUL characters, so it is damaged or is not text. Save it as CSV or XLSX.")
        )
    if re.search(r"^001 [ \d]{3}\d .{70}", text, re.M):
        raise Refusal(_("This is a tournament report file. Import it as a tournament of its own."))
    return Sheet(_from_text(text), encoding)


def _too_large() -> Refusal:
    return Refusal(
        _(
            "The sheet is too large: a list can have %(rows)s rows, %(columns)s columns and %(cells)s cells. "
            "Copy the entrants into a sheet of their own.",
            rows=f"{MAX_ROWS:,}",
            columns=MAX_COLUMNS,
            cells=f"{MAX_CELLS:,}",
        )
    )


def _tidied(rows: Iterator[tuple[int, list[str]]]) -> list[Line]:
    lines: list[Line] = []
    widest = 0
    for number, row in rows:
        while row and not row[-1]:
            row.pop()
        widest = max(widest, len(row))
        if too_large(len(lines) + 1, widest):
            raise _too_large()
        cells = [cell and clean(cell[:MAX_CELL]) for cell in row]
        cells = [_SPREADSHEET_GUARD.sub(r"\1", c) if c.startswith(("'", "=")) else c for c in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(number, cells))
    return lines


def _past_cover(data: bytes) -> Sheet:
    """The first sheet with cells, unless that is a few lines of notes and the next has a list's headings."""

    def is_headed(sheet: Sheet) -> bool:
        return any(recognised(line.cells) > 1 for line in sheet.lines[:HEADER_WITHIN])

    first = _from_workbook(data, "")
    if 0 < len(first.lines) <= COVER_LINES and first.name != first.names[-1] and not is_headed(first):
        with suppress(Refusal):
            second = _from_workbook(data, first.names[first.names.index(first.name) + 1])
            if is_headed(second):
                return second
    return first


def _from_workbook(data: bytes, name: str) -> Sheet:
    unreadable = Refusal(_("The file is damaged or is not a spreadsheet. Save it again as CSV, XLSX or ODS."))
    if data.startswith(_ZIP):
        try:
            unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise unreadable from None
        if unpacked > MAX_UNPACKED:
            raise Refusal(_("A spreadsheet can unpack to at most %(limit)s MB.", limit=MAX_UNPACKED >> 20))
    try:
        reader = subprocess.run(
            [sys.executable, "-P", workbook.__file__],
            input=json.dumps(name).encode() + b"\n" + data,
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            _("The spreadsheet took over %(limit)s seconds to read. Save it as CSV.", limit=MAX_SECONDS)
        ) from None
    if reader.returncode:
        raise _too_large() if b"memory" in reader.stderr.lower() else unreadable
    answer = json.loads(reader.stdout)
    match answer.get("fault"):
        case "password":
            raise Refusal(_("The spreadsheet is protected by a password. Save a copy without one."))
        case "size":
            raise _too_large()
        case "damaged":
            raise unreadable
    return Sheet(_tidied(enumerate(answer["rows"], 1)), "", answer["name"], answer["names"])


def _from_text(text: str) -> list[Line]:
    text = text.rstrip()
    if max(text.count("\n"), text.count("\r")) >= 2 * MAX_ROWS:  # some programs leave every other line blank
        raise _too_large()
    lines = io.StringIO(text, newline=None).readlines()
    if delimiter := _delimiter(lines):
        found = _tidied(_records(lines, delimiter))
        if len(found) == 1 and len(names := found[0].cells) > 3 and not re.search(r"\d", text):
            # "Anna, Ben, Chloe, Dev"
            return found if recognised(names) > 1 else _tidied(enumerate(([name] for name in names), 1))
        return found
    return _with_ratings(_tidied(enumerate(([_unquoted(line)] for line in lines), 1)))


def _delimiter(lines: list[str]) -> str | None:
    """What separates the columns, if there are any. The comma of "Berg, Anna" does not."""
    sample = [line[:4000] for line in islice(filter(str.strip, lines), HEADER_WITHIN)]
    tables = {
        delimiter: [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in sample]
        for delimiter in "\t;|,"
    }
    headings = {delimiter: max(map(recognised, rows), default=0) for delimiter, rows in tables.items()}
    best = max(headings, key=headings.__getitem__)
    if headings[best] > 1:
        return best
    for delimiter, rows in tables.items():
        split = [row for row in rows if len(row) > 1]
        if delimiter == ",":
            split = [row for row in split if len(row) > 2 or not all(any(map(str.isalpha, c)) for c in row)]
        if len(split) > (0 if delimiter == "\t" else len(rows) / 3):
            return delimiter
    return None


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                # A stray quotation mark would swallow the entrants below it.
                record = lines[start : reader.line_num]
                next(csv.reader(record, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield start + 1, row
            start = reader.line_num
    except csv.Error:
        raise Refusal(
            _("Line %(line)s has a quotation mark that is not closed, or an endless cell.", line=start + 1)
        ) from None


def _unquoted(line: str) -> str:
    text = _BULLET.sub("", line.strip()).rstrip(",;")
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text


def _with_ratings(lines: list[Line]) -> list[Line]:
    """Split "Anna Berg 1850" in two, unless the numbers are what tells "Player 101" from "Player 102"."""
    texts = {line.number: line.cells[0] for line in lines if not is_caption(line.cells[0])}
    found = {n: parts for n, text in texts.items() if (parts := _NAME_AND_RATING.fullmatch(text))}
    if len({parts[1] for parts in found.values()}) <= len(found) / 2:
        return lines
    return [Line(n, list(found[n].groups()) if n in found else cells) for n, cells in lines]
