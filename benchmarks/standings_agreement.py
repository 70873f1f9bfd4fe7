"""Compare every tie-break value and rank with Gacrux, the checker of FIDE's Technical Commission.

python -m benchmarks.standings_agreement --gacrux PYTHON [--answers answers.tsv] FILE...
"""

import argparse
import csv
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from random import Random

from pairing import trf
from pairing.decoding import decode
from pairing.event import POINT, Event, System
from pairing.standings import CATALOGUE, parse_tiebreak, standings


def every_code(system: System) -> list[str]:
    """Each tie-break alone, with each usual modifier, and with each cut and forfeits as played."""
    codes = []
    for kind in CATALOGUE.values():
        if kind.allowed_in(system):
            modifiers = [code for modifier in kind.modifiers for code in modifier.usual if code[0] != "U"]
            modifiers += [f"{code}/P" for code in modifiers if "P" in modifiers and code[0] in "CM"]
            variants = [kind.code, *(f"{kind.code}/{modifier}" for modifier in modifiers)]
            codes += variants + [f"{code}/U1400" for code in variants if kind.needs_ratings]
    return codes


def lists_to_try(event: Event, random: Random) -> Iterator[tuple[list[str], int]]:
    """Everything in a random order, at the end and in mid-event, then short lists that leave ties."""
    codes = every_code(event.system)
    for after_round in (event.paired, random.randint(1, event.paired)):
        random.shuffle(codes)
        # Gacrux changes its records while computing Fore Buchholz, so those codes come last.
        yield sorted(codes, key=lambda code: code.startswith(("FB", "AOB/F"))), after_round
    yield ["DE", "WIN", "DE/P", "BWG", "DE"], event.paired
    usual = ["DE", "WIN", "SB", "KS"] if event.system is System.ROUND_ROBIN else ["BH/C1", "BH", "SB", "DE"]
    yield usual, event.paired


def gacrux_command(python: str, path: Path, event: Event, codes: list[str], after_round: int) -> list[str]:
    """Left to itself, Gacrux would guess the system, and pick the edition by the event's date."""
    system = "-p" if event.system is System.ROUND_ROBIN else "-s"
    options = ["-i", str(path), "-b", "utf-8", system, "-n", str(after_round), "-d", "T"]
    return [python, "-m", "gacrux.tiebreakchecker", *options, "-t", "PTS", *(f"{c}/V2026" for c in codes)]


def compare(python: str, path: Path, tally: Counter[str]) -> Iterator[str]:
    event = read(path)
    for codes, after_round in lists_to_try(event, Random(path.name)):
        command = gacrux_command(python, path, event, codes, after_round)
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        theirs = {int(cells[0]): cells[1:] for cells in csv.reader(output.splitlines()[1:], delimiter="\t")}
        table = standings(event, codes, after_round)
        for row in table.rows:
            shown = (column.decimal(value) for column, value in zip(table.columns, row.values, strict=True))
            ours = [str(row.rank), str(row.points / POINT)]
            ours += ["0" if parse_tiebreak(code) in table.dropped else next(shown) for code in codes]
            tally["ranks"] += 1
            tally["values"] += len(codes)
            for code, mine, other in zip(["rank", "PTS", *codes], ours, theirs[row.number], strict=True):
                if Fraction(mine) != Fraction(other):
                    yield f"{path.name} round {after_round} player {row.number} {code}: {mine}, not {other}"


def check_answers(answers: Path, tally: Counter[str]) -> Iterator[str]:
    """Published exercises: a table of file, tiebreak, player and value, beside the files that it names."""
    for answer in csv.DictReader(answers.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        table = standings(read(answers.parent / answer["file"]), [answer["tiebreak"]])
        row = next(row for row in table.rows if row.number == int(answer["player"]))
        ours = table.columns[0].decimal(row.values[0]) if table.columns else str(row.points / POINT)
        tally["published answers"] += 1
        if Fraction(ours) != Fraction(answer["value"]):
            yield f"{answer}: {ours}"


def read(path: Path) -> Event:
    return trf.read(decode(path.read_bytes())[0]).event


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gacrux", required=True, metavar="PYTHON", help="a Python with gacrux installed")
    parser.add_argument("--answers", type=Path)
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    tally: Counter[str] = Counter(events=len(arguments.files), differences=0)
    checks = [check_answers(arguments.answers, tally)] if arguments.answers else []
    for check in checks + [compare(arguments.gacrux, path, tally) for path in arguments.files]:
        for difference in check:
            tally["differences"] += 1
            print(difference, flush=True)
    print(", ".join(f"{count:,} {what}" for what, count in tally.items()))
    return 1 if tally["differences"] else 0


if __name__ == "__main__":
    sys.exit(main())
