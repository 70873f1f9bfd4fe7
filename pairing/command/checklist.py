"""-l: everyone's colours, preference and floats before a round, in the layout of bbpPairings."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Self

from pairing.command.files import Exit, beside, complain, save
from pairing.event import PLAYED, POINT, Draw, Event, Outcome
from pairing.swiss import pair_round
from pairing.swiss.history import PlayerState, Strength, in_rank_order, player_states


class Checklist:
    """Pairs rounds and, if a list was asked for, writes it on leaving, even after a dead end."""

    def __init__(self, name: str | None, source: str, numbers: Sequence[int], headings: bool = True) -> None:
        self.path = None if name is None else beside(source, name or _default_name(source))
        self.numbers = numbers
        self.headings = headings
        self.tables: list[str] = []

    def pair(self, event: Event) -> Draw:
        draw = None
        try:
            draw = pair_round(event)
        finally:
            if self.path:
                heading = f"Round #{event.paired + 1}\n" if self.headings else ""
                self.tables.append(heading + _table(event, draw, self.numbers))
        return draw

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.path and self.tables:
            try:
                save(self.path, "".join(self.tables) + "Roundwise\n")
            except OSError as error:  # as with bbpPairings, the pairing stands without its list
                complain(f"The checklist {self.path} could not be written: {error.strerror}.", Exit.DONE)


def _default_name(source: str) -> str:
    return os.path.splitext(os.path.basename(source))[0] + ".list"


def _table(event: Event, draw: Draw | None, numbers: Sequence[int]) -> str:
    rounds = range(1, event.paired + 1)
    header = ["ID", "Pts", "-" * (event.paired + 1), "Pref", "C2", "C14", "C16", "Cur", ""]
    header += [f"R{number}" for number in rounds]
    seats = {draw.bye: "(bye)"} if draw else {}
    for white, black in draw.pairs if draw else ():
        seats[white], seats[black] = f"({numbers[black - 1]}W)", f"({numbers[white - 1]}B)"

    states = in_rank_order(player_states(event))
    groups = [
        [list(_cells(event, state, seats.get(state.number, ""), numbers)) for state in group]
        for _score, group in groupby(states, lambda state: state.score)
    ]
    columns = zip(header, *(row for group in groups for row in group), strict=True)
    widths = [max(map(len, column)) for column in columns]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True)) + "\n"

    return "".join("\n" + "".join(map(line, rows)) for rows in ([header], *groups)) + "\n\n"


def _cells(event: Event, state: PlayerState, seat: str, numbers: Sequence[int]) -> Iterator[str]:
    yield str(numbers[state.number - 1])
    yield f"{state.score / POINT:.1f}"
    yield "".join(state.colours).upper()
    colour = state.preference.colour or ""
    yield {
        Strength.NONE: "A ",
        Strength.MILD: f"{colour} ",
        Strength.STRONG: f"({colour.upper()})",
        Strength.ABSOLUTE: f"{colour.upper()} ",
    }[state.preference.strength]
    yield "Y" if state.may_have_bye else "N"
    yield state.last_float[:1].upper()
    yield state.float_before_last[:1].upper()
    yield seat
    yield ""
    for opponent, _colour, outcome in event.players[state.number - 1].games:
        yield str(numbers[opponent - 1]) if outcome in PLAYED or outcome is Outcome.PENDING else ""
