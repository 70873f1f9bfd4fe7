"""One round of a Swiss or round robin: its boards, and who has none."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext

from pairing.event import Draw, Outcome, Pair
from tournaments import results
from tournaments.models import Absence, Match
from tournaments.snapshot.people import Person

if TYPE_CHECKING:
    from tournaments.snapshot.state import Snapshot


def layout_of(match_ids: Collection[int]) -> str:
    return f"{len(match_ids)}.{sum(match_ids)}"


class Board(NamedTuple):
    id: int  # the match's
    number: int
    white: Person
    black: Person
    result: str  # see tournaments.results
    by_hand: bool
    changed_at: datetime | None

    @property
    def written(self) -> str:
        return results.written(self.result)

    @property
    def missing(self) -> bool:
        return self.result == "??"

    @property
    def adjourned(self) -> bool:
        return self.result == "**"


class RoundState:
    def __init__(self, snapshot: "Snapshot", id: int, number: int, published_at: datetime | None) -> None:
        self.snapshot = snapshot
        self.id = id
        self.number = number
        self.published_at = published_at
        self.seats: dict[int, list[tuple[int, str, str]]] = {}  # by match: entrant, colour, outcome

    @property
    def is_draft(self) -> bool:
        return self.published_at is None

    @cached_property
    def boards(self) -> list[Board]:
        people = self.snapshot.by_id
        matches = Match.objects.filter(round_id=self.id).order_by("board")
        boards = []
        for id, number, adjourned, by_hand, changed_at in matches.values_list(
            "id", "board", "adjourned", "by_hand", "changed_at"
        ):
            if len(seats := self.seats.get(id, [])) == 2:
                white, black = reversed(seats) if seats[0][1] == "b" else seats
                result = results.code(white[2], black[2], adjourned)
                boards.append(
                    Board(id, number or 0, people[white[0]], people[black[0]], result, by_hand, changed_at)
                )
        return boards

    def board(self, number: int) -> Board | None:
        return next((board for board in self.boards if board.number == number), None)

    @cached_property
    def unpaired(self) -> list[tuple[Person, Outcome]]:
        """Everyone without an opponent and why, the pairing-allocated bye first."""
        games = (player.games[self.number - 1] for player in self.snapshot.event.players)
        idle = [(p, g.outcome) for p, g in zip(self.snapshot.entrants, games, strict=True) if not g.opponent]
        return sorted(idle, key=lambda entry: entry[1] is not Outcome.PAIRING_BYE)

    def byes_changed(self) -> dict[int, datetime | None]:
        """When a bye was given by hand after publication, by entrant id."""
        matches = Match.objects.filter(round_id=self.id, board=None, changed_at__isnull=False)
        return dict(matches.values_list("seats__entrant_id", "changed_at"))

    def has_left(self, person: Person, outcome: Outcome) -> bool:
        """Whether this entry of `unpaired` is a withdrawal."""
        return outcome is Outcome.ZERO_BYE and person.withdrawn_in(self.number)

    @property
    def sitting_out(self) -> list[tuple[Person, Outcome]]:
        """Those without an opponent, apart from those who have left."""
        return [entry for entry in self.unpaired if not self.has_left(*entry)]

    def reasons_unpaired(self) -> list[tuple[Person, str]]:
        """Everyone without an opponent, and why in the active language."""
        words = {outcome: results.bye_name(outcome) for outcome in {o for _person, o in self.unpaired}}
        withdrawn = gettext("Withdrawn")
        return [
            (p, withdrawn if self.has_left(p, outcome) else words[outcome]) for p, outcome in self.unpaired
        ]

    @property
    def draw(self) -> Draw:
        byes = (person.number for person, outcome in self.unpaired if outcome is Outcome.PAIRING_BYE)
        return Draw(tuple(Pair(b.white.number, b.black.number) for b in self.boards), next(byes, None))

    @cached_property
    def scores_before(self) -> dict[int, int]:
        """Each entrant's points when the round began, by entrant id."""
        worth = self.snapshot.event.scoring.table()
        return {
            person.id: sum([worth[game.outcome] for game in player.games[: self.number - 1]])
            + sum(points for when, points in player.adjustments.items() if when < self.number)
            for person, player in zip(self.snapshot.entrants, self.snapshot.event.players, strict=True)
        }

    @property
    def missing(self) -> list[Board]:
        return [board for board in self.boards if board.missing]

    @property
    def layout(self) -> str:
        """A mark that changes whenever the seating does, since a changed board is stored as a new match."""
        return layout_of(self.seats)

    @cached_property
    def excused(self) -> set[int]:
        """The pairing numbers of those who have a bye request, have withdrawn or have not checked in."""
        tournament = self.snapshot.tournament
        absences = Absence.objects.filter(entrant__tournament=tournament, round_number=self.number)
        asked = set(absences.values_list("entrant_id", flat=True))
        return {
            person.number
            for person in self.snapshot.entrants
            if person.id in asked
            or person.withdrawn_in(self.number)
            or (tournament.only_present and not person.present)
        }

    @property
    def waiting(self) -> list[Person]:
        """Those who are meant to play in this round but have no seat, such as latecomers."""
        idle = (person for person, outcome in self.unpaired if outcome is Outcome.ZERO_BYE)
        return [person for person in idle if person.number not in self.excused]

    @property
    def no_shows(self) -> list[Person]:
        """Those who forfeited this round and have not withdrawn."""
        people = self.snapshot.by_id
        absent = (people[seat[0]] for seats in self.seats.values() for seat in seats if seat[2] == "-")
        return [person for person in absent if person.withdrawn_from is None]

    def count(self, outcomes: str) -> int:
        """How many seats have one of these outcomes."""
        return sum(seat[2] in outcomes for seats in self.seats.values() for seat in seats)

    @property
    def is_decided(self) -> bool:
        """Every game is over: none is in play or adjourned."""
        return all(seat[2] != "?" for seats in self.seats.values() for seat in seats)
