"""Those whom no tie-break parts, and whom a play-off or a lot may."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from pairing.message import Message, _
from tournaments import ranking
from tournaments.formats import format_of
from tournaments.snapshot import Person, Snapshot


class Tie(NamedTuple):
    first: int  # the best of the places at stake
    points: int
    places: list[tuple[Person, int]]  # as they stand, after any play-off

    @property
    def last(self) -> int:
        return self.first + len(self.places) - 1

    @property
    def is_settled(self) -> bool:
        return self.places[-1][1] != self.first

    @property
    def ids(self) -> set[int]:
        return {person.id for person, _place in self.places}


def too_early(snapshot: Snapshot) -> Message | None:
    """Why no tie can be settled yet, if that is so."""
    tournament, format = snapshot.tournament, format_of(snapshot.tournament)
    if not format.has_rounds:
        return _("In an elimination, the bracket decides the places.")
    if not tournament.finished and len(snapshot.rounds) < snapshot.round_count:
        return _("A play-off or a lot can be recorded after the last round, or once the event is finished.")
    return format.unfinished(snapshot)


def ties(snapshot: Snapshot) -> list[Tie]:
    level = ranking.table(snapshot, with_playoff=False)
    placed = {row.number: row.rank for row in ranking.table(snapshot).rows}
    ranked = (row for row in level.rows if row.number not in level.annulled)
    groups = (list(rows) for _rank, rows in groupby(ranked, attrgetter("rank")))
    return [
        Tie(
            rows[0].rank,
            rows[0].points,
            sorted(
                ((snapshot.by_number(r.number), placed[r.number]) for r in rows), key=lambda each: each[1]
            ),
        )
        for rows in groups
        if len(rows) > 1
    ]
