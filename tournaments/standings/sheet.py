"""The standings as people read them: a title, a line for each entrant, and what needs saying about them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from pairing.event import Outcome
from pairing.message import Refusal, _
from pairing.points import shared_place
from pairing.standings import Column, Row, Standings
from pairing.standings.working import Value
from tournaments import ranking
from tournaments.formats import format_of
from tournaments.snapshot import Person, Snapshot
from tournaments.standings.categories import Category

EVERYONE = Category()


class Line(NamedTuple):
    person: Person
    first: int  # the first and last place shared, within the category if there is one
    last: int
    overall: int
    points: int | None = None  # a bracket has none
    values: tuple[Value, ...] = ()
    annulled: bool = False

    @property
    def place(self) -> str:
        if self.annulled:
            return "–"
        return shared_place(self.first, self.last)


class Sheet:
    """`table` is None for a format that ranks without points."""

    def __init__(self, snapshot: Snapshot, after_round: int | None = None, category: Category = EVERYONE):
        self.snapshot = snapshot
        self.after_round = after_round
        self.category = category
        self.members = {person.id for person in category.members(snapshot.entrants)}
        self.table: Standings | None = None
        if format_of(snapshot.tournament).has_rounds:
            self.table = ranking.table(snapshot, after_round)
        elif after_round is not None:
            raise Refusal(_("This format is not paired round by round."))

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.table.columns if self.table else ()

    @property
    def rounds(self) -> int:
        return self.table.rounds if self.table else 0

    @cached_property
    def lines(self) -> list[Line]:
        """Nobody has a place until there is a result."""
        people, table = self.snapshot.entrants, self.table
        if table is None:
            places = format_of(self.snapshot.tournament).places(self.snapshot)
            if not any(self.category):
                return [Line(person, first, last, first) for person, first, last in places]
            ranked = [(person, first, None, ()) for person, first, _last in places]
            return list(self._placed(ranked, frozenset()))
        rows = table.rows if table.rounds else ()
        return list(
            self._placed([(people[r.number - 1], r.rank, r.points, r.values) for r in rows], table.annulled)
        )

    def _placed(
        self, ranked: Sequence[tuple[Person, int, int | None, tuple[Value, ...]]], annulled: frozenset[int]
    ) -> Iterator[Line]:
        """A category keeps the order of the whole field, and counts its own places."""
        ranked = [entry for entry in ranked if entry[0].id in self.members]
        sharing = Counter(entry[1] for entry in ranked)
        firsts: dict[int, int] = {}
        for position, (person, rank, points, values) in enumerate(ranked, 1):
            first = firsts.setdefault(rank, position)
            yield Line(
                person, first, first + sharing[rank] - 1, rank, points, values, person.number in annulled
            )

    @cached_property
    def has_ratings(self) -> bool:
        return any(person.rating for person in self.snapshot.entrants)

    @cached_property
    def has_clubs(self) -> bool:
        """A federation stands in for a missing club."""
        return any(person.club or person.federation for person in self.snapshot.entrants)

    @cached_property
    def in_play(self) -> set[int]:
        """The ids of those with a game still to be decided in the rounds that count."""
        return {
            seat[0]
            for state in self.snapshot.rounds[: self.rounds]
            for seats in state.seats.values()
            for seat in seats
            if seat[2] == Outcome.PENDING
        }

    @cached_property
    def adjourned(self) -> list[str]:
        """A sentence for each adjourned game, up to the round asked for."""
        text = gettext("Round %(round)s, board %(board)s (%(white)s – %(black)s) is adjourned.")
        return [
            text % {"round": state.number, "board": b.number, "white": b.white.name, "black": b.black.name}
            for state in self.snapshot.rounds[: self.after_round]
            if not state.is_decided
            for b in state.boards
            if b.adjourned
        ]

    @property
    def is_final(self) -> bool:
        return self.snapshot.tournament.finished and self.after_round in (None, len(self.snapshot.rounds))

    @property
    def title(self) -> str:
        if self.is_final:
            return gettext("Final standings")
        if not self.rounds:
            return gettext("Standings")
        if self.in_play:
            return gettext("Provisional standings, round %(round)s") % {"round": self.rounds}
        return gettext("Standings after round %(round)s") % {"round": self.rounds}

    @cached_property
    def settled(self) -> dict[int, bool]:
        """Whose place a play-off or a lot decided, by id: true for a lot."""
        if self.table is None or not any(person.playoff for person in self.snapshot.entrants):
            return {}
        level: dict[tuple[int, tuple[Value, ...]], list[Row]] = {}
        for row in self.table.rows:
            level.setdefault((row.points, row.values), []).append(row)
        split = (row for rows in level.values() if rows[0].rank != rows[-1].rank for row in rows)
        people = (self.snapshot.by_number(row.number) for row in split)
        return {p.id: bool(playoff.by_lot) for p in people if (playoff := ranking.playoff_of(p))}

    def mark(self, line: Line) -> str:
        """What follows the points, for `notes` to explain."""
        if line.person.id in self.settled:
            return "‡" if self.settled[line.person.id] else "†"
        return "*" if line.person.id in self.in_play else ""

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.in_play:
            notes.append(gettext("* A game is not decided yet, and adds no points so far."))
        if False in self.settled.values():
            notes.append(gettext("† Placed by a play-off."))
        if True in self.settled.values():
            notes.append(gettext("‡ Placed by the drawing of lots."))
        if self.table and self.table.annulled:
            notes.append(
                gettext(
                    "Whoever withdrew with under half of their games played is listed last, "
                    "and those games count for nobody."
                )
            )
        if self.table and (dropped := self.table.dropped):
            text = ngettext(
                "%(codes)s is not used, since not everyone is rated.",
                "%(codes)s are not used, since not everyone is rated.",
                len(dropped),
            )
            notes.append(text % {"codes": ", ".join(tiebreak.code for tiebreak in dropped)})
        return notes

    def shown(self) -> list[tuple[str, ...]]:
        """Each line's tie-break values as text."""
        columns = []
        for index, column in enumerate(self.columns):
            known: dict[tuple[int, int] | None, str] = {}  # few values differ, and a Fraction is slow to hash
            texts = []
            for line in self.lines:
                value = line.values[index]
                key = None if value is None else value.as_integer_ratio()
                texts.append(known.get(key) or known.setdefault(key, column.show(value)))
            columns.append(texts)
        return list(zip(*columns, strict=True)) if columns else [()] * len(self.lines)
