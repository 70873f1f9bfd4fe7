"""A tournament at one revision: its entrants and its rounds."""

from copy import copy
from functools import cached_property

from pairing import round_robin
from pairing.event import Event, System
from tournaments.models import Seat, Tournament
from tournaments.snapshot.event import read_event
from tournaments.snapshot.people import Person, read_people
from tournaments.snapshot.rounds import RoundState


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
        by_table = self.system is System.ROUND_ROBIN
        closed = by_table and bool(self.rounds)
        # Its numbers give away the whole table, so they stay private along with the draft of round 1.
        drafted = by_table and not self.rounds and tournament.rounds.exists()
        self.entrants = read_people(tournament, staff=staff, numbered_only=closed, by_strength=drafted)
        self.by_id = {person.id: person for person in self.entrants}

    def by_number(self, number: int) -> Person:
        return self.entrants[number - 1]

    def round(self, number: int) -> RoundState | None:
        return self.rounds[number - 1] if 0 < number <= len(self.rounds) else None

    @property
    def latest(self) -> RoundState | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def published(self) -> list[RoundState]:
        return [state for state in self.rounds if not state.is_draft]

    @cached_property
    def current(self) -> RoundState | None:
        """The published round that players are due at.

        A round robin can be published ahead of play, and a postponed game must not hold it back.
        """
        published = self.published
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
        return read_event(self)
