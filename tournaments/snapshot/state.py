from collections import defaultdict
from collections.abc import Collection, Iterator
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pairing import event as values
from pairing import round_robin
from pairing.event import ABSENT, Colour, Draw, Event, Game, Outcome, Pair, Player, System
from pairing.order import fold
from tournaments import results
from tournaments.models import Absence, Bar, Match, Seat, Tournament
from tournaments.snapshot.people import Person, read_people

_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "": None}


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
            if len(seats := self.seats.get(id, ())) == 2:
                white, black = reversed(seats) if seats[0][1] == "b" else seats
                result = results.code(white[2], black[2], adjourned)
                boards.append(
                    Board(id, number or 0, people[white[0]], people[black[0]], result, by_hand, changed_at)
                )
        return boards

    @cached_property
    def unpaired(self) -> list[tuple[Person, Outcome]]:
        """Everyone without an opponent and why, the pairing-allocated bye first."""
        games = (player.games[self.number - 1] for player in self.snapshot.event.players)
        idle = [(p, g.outcome) for p, g in zip(self.snapshot.entrants, games, strict=True) if not g.opponent]
        return sorted(idle, key=lambda entry: entry[1] is not Outcome.PAIRING_BYE)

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


class Snapshot:
    def __init__(self, tournament: Tournament, *, staff: bool) -> None:
        self.tournament = copy(tournament)
        self.staff = staff
        rounds = tournament.rounds.order_by("number")
        if not staff:
            rounds = rounds.exclude(published_at=None)
        self.rounds = [RoundState(self, *row) for row in rounds.values_list("id", "number", "published_at")]

        # No lock is held. Seats are read before entrants so that a latecomer cannot be seated but unknown.
        by_round = {state.id: state.seats for state in self.rounds}
        seats = Seat.objects.filter(round_id__in=by_round)
        for round_id, match_id, entrant_id, colour, outcome in seats.values_list(
            "round_id", "match_id", "entrant_id", "colour", "outcome"
        ):
            by_round[round_id].setdefault(match_id, []).append((entrant_id, colour, outcome))

        # Whoever had not come when a round robin began is no part of it.
        closed = self.system is System.ROUND_ROBIN and bool(self.rounds)
        self.entrants = read_people(tournament, staff=staff, numbered_only=closed)
        self.by_id = {person.id: person for person in self.entrants}

    def by_number(self, number: int) -> Person:
        return self.entrants[number - 1]

    def round(self, number: int) -> RoundState | None:
        return self.rounds[number - 1] if 0 < number <= len(self.rounds) else None

    @property
    def latest(self) -> RoundState | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def current(self) -> RoundState | None:
        """The published round that players are due at.

        A round robin can be published ahead of play, and a postponed game must not hold it back.
        """
        published = [state for state in self.rounds if not state.is_draft]
        if self.system is System.ROUND_ROBIN:
            begun = max((state.number for state in published if state.count("1=0")), default=1)
            for state in published[begun - 1 :]:
                if state.count("?") > len(state.seats):  # more than half of the seats
                    return state
        return published[-1] if published else None

    @property
    def system(self) -> System:
        if self.tournament.format == Tournament.Format.ROUND_ROBIN:
            return System.ROUND_ROBIN
        return System(self.tournament.preset)

    @property
    def expected(self) -> list[Person]:
        """Those who have not withdrawn and, where that is asked for, have checked in."""
        coming = len(self.rounds) + 1
        return [
            person
            for person in self.entrants
            if not person.withdrawn_in(coming) and (person.present or not self.tournament.only_present)
        ]

    @property
    def round_count(self) -> int:
        """How many rounds a Swiss or round robin is to have."""
        if self.system is not System.ROUND_ROBIN:
            return self.tournament.swiss_rounds
        field = len(self.entrants if self.rounds else self.expected)
        planned = round_robin.round_count(field, self.tournament.cycles) if field > 1 else 0
        return max(planned, len(self.rounds))

    @cached_property
    def event(self) -> Event:
        """A Swiss or round robin, for `pairing`. Player n is `by_number(n)`."""
        tournament = self.tournament
        return Event(
            players=tuple(self._players()),
            rounds=self.round_count,
            system=self.system,
            scoring=tournament.scoring,
            initial_colour=Colour(tournament.initial_colour),
            bars=tuple(self._bars()),
            tiebreaks=tuple(tournament.tiebreaks),
        )

    def _players(self) -> Iterator[Player]:
        paired, last = len(self.rounds), self.round_count
        numbers = {person.id: person.number for person in self.entrants}
        games = {id: [ABSENT] * paired for id in numbers}
        absences: dict[int, dict[int, Outcome]] = defaultdict(dict)

        requested = Absence.objects.filter(entrant__tournament=self.tournament, round_number__lte=last)
        for id, when, outcome in requested.values_list("entrant_id", "round_number", "outcome"):
            if when > paired:
                absences[id][when] = _OUTCOMES[outcome]
            elif id in games:
                games[id][when - 1] = Game(0, None, _OUTCOMES[outcome])

        for index, state in enumerate(self.rounds):
            for seats in state.seats.values():
                for side, (id, colour, outcome) in enumerate(seats):
                    opponent = numbers[seats[1 - side][0]] if len(seats) == 2 else 0
                    games[id][index] = Game(opponent, _COLOURS[colour], _OUTCOMES[outcome])

        checks_in = self.tournament.only_present and paired < last and self.system is not System.ROUND_ROBIN
        for person in self.entrants:
            away = absences[person.id]
            if person.withdrawn_from is not None:
                gone = range(max(person.withdrawn_from, paired + 1), last + 1)
                away.update(dict.fromkeys(gone, Outcome.ZERO_BYE))
            elif checks_in and not person.present:
                away.setdefault(paired + 1, Outcome.ZERO_BYE)
            yield Player(
                number=person.number,
                name=person.name,
                rating=person.rating,
                games=tuple(games[person.id]),
                absences=away,
                virtual_points=tuple(person.virtual_points),
                adjustments={each[0]: each[1] for each in person.adjustments},
                title=person.title,
                federation=person.federation,
                fide_id=person.fide_id,
                sex=person.sex,
                birth=person.birth,
            )

    def _bars(self) -> Iterator[values.Bar]:
        groups: dict[tuple[object, int, int], set[int]] = defaultdict(set)
        bars = Bar.objects.filter(entrant__tournament=self.tournament).order_by("group")
        for id, group, first, last in bars.values_list("entrant_id", "group", "first_round", "last_round"):
            if id in self.by_id:
                groups[group, first, last].add(self.by_id[id].number)
        if self.tournament.bar_clubs:
            for person in self.entrants:
                if person.club:
                    groups[fold(person.club), 1, values.MAX_ROUNDS].add(person.number)
        for (_, first, last), numbers in groups.items():
            if len(numbers) > 1:
                yield values.Bar(frozenset(numbers), first, last)
