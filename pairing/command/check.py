"""-c: pair every round again and compare, then do the same for the ranks."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from pairing.command.checklist import Checklist
from pairing.command.files import Exit, complain, load_swiss, show
from pairing.command.pair import boards
from pairing.event import Colour, Draw, Outcome
from pairing.message import Refusal
from pairing.standings import standings
from pairing.swiss import NoLegalPairing
from pairing.trf import Report


def check(options: Namespace) -> Exit:
    report = load_swiss(options)
    name = os.path.splitext(os.path.basename(options.file))[0]
    findings = []

    def tell(lines: list[str]) -> None:
        findings.extend(lines)
        show("".join(f"{line}\n" for line in [*lines, ""]) if lines else "")

    with Checklist(options.checklist, options.file, report.numbers) as checklist:
        for round_number in range(1, report.event.paired + 1):
            show(f"{name}: Round #{round_number}\n")
            try:
                draw = checklist.pair(report.event.before(round_number))
            except NoLegalPairing:
                tell([f"No valid pairing exists for round {round_number}."])
            else:
                tell(pairing_differences(report, round_number, draw))
    if report.event.tiebreaks and report.event.paired and any(report.ranks):
        try:
            differences = _rank_differences(report)
        except Refusal as refusal:  # a tie-break of the organiser's own does not make the pairings wrong
            complain(f"The standings were not checked. {refusal}", Exit.DONE)
        else:
            show(f"{name}: Standings\n")
            tell(differences)
    show("\n")
    return Exit.DIFFERENCE if findings else Exit.DONE


def pairing_differences(report: Report, round_number: int, draw: Draw) -> list[str]:
    due = boards(draw, report.numbers)
    played = list(_played(report, round_number, set(due)))
    missed, extra = set(due) - set(played), set(played) - set(due)
    if not missed and not extra:
        return []

    def column(pairs: list[tuple[int, int]], wanted: set[tuple[int, int]]) -> list[str]:
        return [f"{white:3} - {black:3}" for white, black in pairs if (white, black) in wanted]

    rows = zip_longest(column(due, missed), column(played, extra), fillvalue=" " * 9)
    heading = "  Checker pairings        Tournament pairings "
    return [heading, *(f"    {ours}{'':16}{theirs}" for ours, theirs in rows)]


def _played(report: Report, round_number: int, due: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for player, number in zip(report.event.players, report.numbers, strict=True):
        opponent, colour, outcome = player.games[round_number - 1]
        if outcome is Outcome.PAIRING_BYE:
            yield number, 0
        elif colour is Colour.WHITE:
            yield number, report.numbers[opponent - 1]
        elif colour is None and opponent > player.number:  # a forfeit without colours is right either way
            pair = number, report.numbers[opponent - 1]
            yield pair if pair in due else (pair[1], pair[0])


def _rank_differences(report: Report) -> list[str]:
    """Players who are level may share their place or stand in any order, since a lot may have split them."""
    rows = standings(report.event).rows
    level = Counter(row.rank for row in rows)
    lines = [
        f"  {report.numbers[row.number - 1]:6}  {row.rank:12}  {stated:15}"
        for row in rows
        if (stated := report.ranks[row.number - 1]) and not row.rank <= stated < row.rank + level[row.rank]
    ]
    return ["  Player  Checker rank  Tournament rank", *lines] if lines else []
