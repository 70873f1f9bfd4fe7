"""One entrant's event: games, performance, and the working behind their place."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext

from pairing import rating
from pairing.event import PLAYED, Event, Game, Outcome, System
from pairing.message import Message
from pairing.points import with_halves
from pairing.standings import Column
from pairing.standings.verdict import verdict
from pairing.standings.working import Value
from tournaments import ranking
from tournaments.formats import format_of
from tournaments.formats.base import Meeting
from tournaments.results import SYMBOLS, bye_name
from tournaments.snapshot import Person
from tournaments.standings.sheet import Sheet


class Played(NamedTuple):
    round: int
    board: int | None
    game: Game
    opponent: Person | None
    opponent_points: int | None
    result: str  # a symbol
    remark: str  # in place of an opponent, or after one
    change: int | None  # in hundredths of a rating point

    @property
    def shown_change(self) -> str:
        return "" if self.change is None else signed(self.change / 100, 1)


class Addend(NamedTuple):
    round: int
    against: str
    value: Value
    shown: str
    cut: bool
    note: Message | None


class Sum(NamedTuple):
    column: Column
    value: Value
    shown: str
    summary: Message
    addends: list[Addend]


def signed(change: float, decimals: int = 0) -> str:
    return f"{change:+.{decimals}f}".replace("-", "−") if change else "0"


class Card:
    def __init__(self, sheet: Sheet, person: Person) -> None:
        self.sheet = sheet
        self.snapshot = sheet.snapshot
        self.person = person
        self.line = next((line for line in sheet.lines if line.person is person), None)

    @cached_property
    def _event(self) -> Event:
        return ranking.published_event(self.snapshot)

    @cached_property
    def estimate(self) -> rating.Estimate | None:
        if self.sheet.table is None:
            return None
        person = self.person
        k = rating.likely_k(person.rating, None if person.age is None else person.age + 1)
        estimate = rating.estimate(self._event, person.number, k=k, after_round=self.sheet.after_round)
        return estimate if estimate.games else None

    @property
    def shown_change(self) -> str:
        return signed(self.estimate.change) if self.estimate and self.estimate.change is not None else ""

    @cached_property
    def games(self) -> list[Played]:
        if self.sheet.table is None:
            return []
        person, worth = self.person, self._event.scoring.table()
        points = {row.number: row.points for row in self.sheet.table.rows}
        changes = self.estimate.by_round if self.estimate else {}
        games = self._event.players[person.number - 1].games[: self.sheet.after_round]
        played = []
        for state, game in zip(self.snapshot.rounds, games, strict=False):
            number = state.number
            if not game.opponent:
                remark, result = self._without_opponent(number, game), with_halves(worth[game.outcome])
                played.append(Played(number, None, game, None, None, result, remark, None))
                continue
            board = next(b for b in state.boards if person is b.white or person is b.black)
            opponent = self.snapshot.by_number(game.opponent)
            remark = gettext("Adjourned") if board.adjourned else self._remark(game)
            shown = SYMBOLS[game.outcome], remark, changes.get(number)
            played.append(Played(number, board.number, game, opponent, points[game.opponent], *shown))
        return played

    @cached_property
    def matches(self) -> Sequence[Meeting]:
        """In place of `games`, where there are no rounds."""
        return format_of(self.snapshot.tournament).matches(self.snapshot, self.person.id)

    def _remark(self, game: Game) -> str:
        assert self.sheet.table is not None
        if self.sheet.table.annulled & {game.opponent, self.person.number}:
            return gettext("Not counted")
        if game.outcome is Outcome.PENDING:
            return gettext("No result yet")
        return "" if game.outcome in PLAYED else gettext("Forfeit")

    def _without_opponent(self, round_number: int, game: Game) -> str:
        if game.outcome is Outcome.ZERO_BYE and self.person.withdrawn_in(round_number):
            return gettext("Withdrawn")
        if game.outcome is Outcome.ZERO_BYE and self._event.system is System.ROUND_ROBIN:
            return gettext("Free round")
        return bye_name(game.outcome)

    @property
    def adjustments(self) -> list[tuple[int, str]]:
        """Penalties and bonuses, by round."""
        last = self.sheet.after_round
        return [
            (when, ("+" if points > 0 else "−") + with_halves(abs(points)))
            for when, points in self.person.adjustments
            if points and (last is None or when <= last)
        ]

    @property
    def verdict(self) -> list[Message]:
        if self.sheet.table is None or self.line is None:
            return []
        by_lot = self.sheet.settled.get(self.person.id, False)
        return verdict(self.sheet.table, self._event, self.person.number, by_lot=by_lot)

    @cached_property
    def sums(self) -> list[Sum]:
        if self.line is None or self.line.annulled:
            return []
        return [self._sum(column) for column in self.sheet.columns]

    def _sum(self, column: Column) -> Sum:
        value, terms, summary = column.working(self.person.number)
        addends = []
        for term in terms:
            played = self.games[term.round - 1]
            against = played.opponent.name if played.opponent else played.remark
            shown = "" if term.value is None else column.show_term(term.value)
            addends.append(Addend(term.round, against, term.value, shown, term.cut, term.note))
        return Sum(column, value, column.show(value), summary, addends)
