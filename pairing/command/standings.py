"""`standings`: the table as CSV."""

import sys
from argparse import Namespace

from pairing import trf
from pairing.command.files import Exit, load, show
from pairing.decoding import decode, is_code_page
from pairing.points import decimal
from pairing.spreadsheet import as_csv
from pairing.standings import default_tiebreaks, parse_tiebreaks, standings


def print_standings(options: Namespace) -> Exit:
    text, encoding = decode(load(options.file), options.encoding)
    report = trf.read(text)
    event = report.event
    usual = event.tiebreaks or default_tiebreaks(event.system)
    codes = parse_tiebreaks(usual if options.tiebreaks is None else options.tiebreaks, event.system)
    table = standings(event, codes, options.round)

    notes = [*map(str, report.assumptions)]
    notes += [f"{tiebreak.code} is left empty, since not everyone is rated." for tiebreak in table.dropped]
    if not options.encoding and is_code_page(encoding):
        notes.append(f"The names were read as {encoding}. If they look wrong, give --encoding.")
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)

    dropped = {tiebreak.code for tiebreak in table.dropped}
    lines: list[list[object]] = [["rank", "number", "name", "points", *codes]]
    for row in table.rows:
        values = (column.decimal(value) for column, value in zip(table.columns, row.values, strict=True))
        who = report.numbers[row.number - 1], event.players[row.number - 1].name
        lines.append(
            [row.rank, *who, decimal(row.points), *("" if c in dropped else next(values) for c in codes)]
        )
    show(as_csv(lines))
    return Exit.DONE
