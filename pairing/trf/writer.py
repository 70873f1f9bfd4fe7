"""From an event to TRF26, in the forms that both bbpPairings and Gacrux read."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby

from pairing.event import POINT, Colour, Event, Game, Outcome, Player, Scoring, System
from pairing.names import clean
from pairing.round_robin import cycle_count
from pairing.trf.clock import time_code
from pairing.trf.records import FIRST_ROUND_COLUMN, ROUND_WIDTH
from pairing.trf.report import Report
from pairing.trf.system import LABELS, follows_berger

_BERGER_CODES = {1: "FIDE_ROUNDROBIN", 2: "FIDE_DOUBLEROUNDROBIN"}


def write(report: Report) -> str:
    """The file's text, to be saved as UTF-8. Without `report.ranks`, the event's tie-breaks give them."""
    event = report.event
    worth = event.scoring.provisional()
    totals = [_total(player, worth) for player in event.players]
    ranks = report.ranks or _ranks(event)
    lines = [
        *_header(report),
        *_scoring(event.scoring),
        *(_row(*row) for row in zip(event.players, totals, ranks, strict=True)),
        *_byes(event),
        *_acceleration(event),
        *_bars(event),
        *_adjustments(event),
    ]
    # The standard asks for CR; the LF after it is for editors, and every reader passes over it.
    return "".join(line.rstrip() + "\r\n" for line in lines)


def _ranks(event: Event) -> tuple[int, ...]:
    from pairing.standings import standings  # slow to import, and pairing a round does without

    rows = sorted(standings(event, event.tiebreaks).rows, key=lambda row: row.number)
    return tuple(row.rank for row in rows)


def _plain(text: str, width: int | None = None) -> str:
    """Text on one line, with one character to a column."""
    return clean(text)[:width]


def _points(points: int) -> str:
    """Four columns. From 100 points on, the decimal has to go."""
    text = f"{points / POINT:4.1f}"
    return text if len(text) == 4 else f"{points / POINT:4.0f}"


def _day(day: date | None) -> str:
    return day.isoformat().replace("-", "/") if day else ""


def _header(report: Report) -> Iterator[str]:
    event, details = report.event, report.details
    swiss = event.system is not System.ROUND_ROBIN
    for code, value in (
        ("012", details.name or "Tournament"),
        ("022", details.city),
        ("032", details.federation),
        ("042", _day(details.start)),
        ("052", _day(details.end)),
        ("062", str(len(event.players))),
        ("072", str(sum(player.rating > 0 for player in event.players))),
        ("092", LABELS[event.system]),
        ("102", details.chief_arbiter),
        *(("112", deputy) for deputy in details.deputies),
        ("122", details.time_control),
        ("142", str(event.rounds)),
        ("152", event.initial_colour.upper() if swiss else ""),
        ("182", "Roundwise"),
        ("192", _type_code(event)),
        ("202", ",".join(event.tiebreaks)),
        ("222", details.time_code or time_code(details.time_control)),
    ):
        if text := _plain(value):
            yield f"{code} {text}"
    if any(details.round_dates):
        days = "".join(_day(day)[2:].rjust(ROUND_WIDTH) for day in details.round_dates)
        yield "132".ljust(FIRST_ROUND_COLUMN - 1) + days


def _type_code(event: Event) -> str:
    if event.system is System.ROUND_ROBIN:
        return _round_robin_code(event)
    return "FIDE_DUTCH" if event.system is System.DUTCH else ""


def _round_robin_code(event: Event) -> str:
    code = _BERGER_CODES.get(cycle_count(len(event.players), event.rounds))
    return code if code and follows_berger(event) else "CUSTOM_ROUNDROBIN"


def _scoring(scoring: Scoring) -> Iterator[str]:
    if scoring == Scoring():
        return
    values = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss, "P": scoring.pairing_bye}
    if scoring.zero_bye:
        values["Z"] = scoring.zero_bye  # the standard's symbol is A, which bbpPairings refuses
    yield "162  " + "    ".join(symbol + _points(points) for symbol, points in values.items())
    if scoring.forfeit_loss != scoring.zero_bye:  # the standard has one value for both
        yield f"BBF {_points(scoring.forfeit_loss)}"


def _total(player: Player, worth: dict[Outcome, int]) -> int:
    return sum(worth[game.outcome] for game in player.games) + sum(player.adjustments.values())


def _row(player: Player, total: int, rank: int) -> str:
    return (
        f"001 {player.number:4} {_plain(player.sex, 1):1}{_plain(player.title, 3):>3} "
        f"{_plain(player.name, 33):33} {player.rating or '':4} {_plain(player.federation, 3):3} "
        f"{_plain(player.fide_id, 11):>11} {_plain(player.birth, 10):10} {_points(total)} {rank or '':4}"
    ) + "".join([_cell(player.number, game) for game in player.games])


def _cell(number: int, game: Game) -> str:
    if not game.opponent:
        return f"  0000 - {game.outcome}"
    # Gacrux refuses a forfeit without colours, and no rule reads a forfeit's colours.
    colour = game.colour or (Colour.WHITE if number < game.opponent else Colour.BLACK)
    return f"  {game.opponent:4} {colour} {game.outcome}"


def _numbers(numbers: list[int]) -> str:
    return " ".join(f"{number:4}" for number in numbers)


def _byes(event: Event) -> Iterator[str]:
    takers = defaultdict(list)
    for player in event.players:
        for round_number, bye in player.absences.items():
            if event.paired < round_number <= event.rounds:
                takers[round_number, bye].append(player.number)
    for (round_number, bye), numbers in sorted(takers.items()):
        yield f"240 {bye} {round_number:03} {_numbers(numbers)}"


def _acceleration(event: Event) -> Iterator[str]:
    for by_round, group in groupby(event.players, lambda player: player.virtual_points[: event.rounds]):
        numbers = [player.number for player in group]
        for points, run in groupby(enumerate(by_round, 1), lambda entry: entry[1]):
            rounds = [round_number for round_number, _same in run]
            if points:
                span = f"{rounds[0]:3} {rounds[-1]:3} {numbers[0]:4} {numbers[-1]:4}"
                yield f"250      {_points(points)} {span}"


def _bars(event: Event) -> Iterator[str]:
    for bar in event.bars:
        last = min(bar.last_round, event.rounds)
        if len(bar.players) > 1 and bar.first_round <= last:
            yield f"260 {bar.first_round:03} {last:03} {_numbers(sorted(bar.players))}"


def _adjustments(event: Event) -> Iterator[str]:
    for player in event.players:
        for round_number, points in sorted(player.adjustments.items()):
            if points:
                yield f"299          {_points(points)}  {round_number:03} {player.number:4}"
