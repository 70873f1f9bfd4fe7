import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pairing.decoding import is_code_page
from pairing.message import Refusal
from pairing.spreadsheet import as_csv
from tournaments.lists.cells import DateOrder, Details
from tournaments.lists.layout import find_layout
from tournaments.lists.matching import Verdict, plan
from tournaments.lists.reading import read_rows
from tournaments.lists.sheet import MAX_BYTES, read_sheet

PUBLIC_FIELDS = Details._fields[: Details._fields.index("sex")]


class Command(BaseCommand):
    help = "Print an entrant list as it would be imported, as UTF-8 CSV. Remarks go to standard error."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV, XLSX, XLS, ODS, or one name a line")
        parser.add_argument(
            "--encoding", default="", help="of a text file, such as cp1250 (default: a guess)"
        )
        parser.add_argument("--sheet", default="", help="of a workbook (default: the first with a list)")
        parser.add_argument("--dates", choices=[*map(str, DateOrder)], help="what comes first in 01/02/2014")
        parser.add_argument("--all", action="store_true", help="print sex, birth date and contact too")

    def handle(self, *, file: Path, encoding: str, sheet: str, dates: str | None, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                found = read_sheet(opened.read(MAX_BYTES + 1), encoding=encoding, name=sheet)
            if sheet and sheet not in found.names:
                raise CommandError(f"{file} has no sheet “{sheet}”.")
            layout = find_layout(found.lines)
            reading = read_rows(layout, DateOrder(dates) if dates else None)
            steps = plan(reading.rows, {}, {})
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None

        if not encoding and found.encoding and is_code_page(found.encoding):
            self._remark(f"Read as {found.encoding}. If the names look wrong, give --encoding.")
        if len(found.names) > 1 and not sheet:
            self._remark(f"Read the sheet “{found.name}”. For another, give --sheet.")
        if not layout.header and len(layout.columns) > 1:
            self._remark(f"There are no headings, so the columns were taken as {', '.join(layout.columns)}.")
        if reading.ambiguous_dates and options["all"]:
            self._remark("Day and month could stand in either order, so only years were kept. Give --dates.")
        for step in steps:
            for remark in filter(None, (step.note, *step.row.problems)):
                self._remark(f"Line {step.row.line} ({step.details.name}): {remark}")

        fields = Details._fields if options["all"] else PUBLIC_FIELDS
        people = [step.details[: len(fields)] for step in steps if step.verdict is not Verdict.SKIPPED]
        if not people:
            raise CommandError(f"{file}: The list has no entrants in it.")
        text = as_csv([fields, *([value or "" for value in person] for person in people)])
        sys.stdout.buffer.write(text.replace("\r\n", "\n").encode())

    def _remark(self, text: str) -> None:
        self.stderr.write(text, style_func=str)
