from random import SystemRandom

from pairing.event import MAX_ROUNDS, Draw, Event
from pairing.message import Message, Refusal, _
from pairing.round_robin import next_round, round_count
from tournaments.formats.base import Cost
from tournaments.formats.rounds import RoundByRound, Updates
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot


class RoundRobin(RoundByRound):
    key = Tournament.Format.ROUND_ROBIN
    settings = ("cycles", "numbering", "points")

    def cost(self, entrants: int, tournament: Tournament) -> Cost:
        cycles = tournament.cycles
        return Cost(round_count(entrants, cycles), cycles * entrants * (entrants - 1) // 2)

    def refuses_latecomers(self, tournament: Tournament) -> Message | None:
        if self.has_started(tournament):
            return _("A round robin's field is fixed once round 1 is paired. Unpair it to add someone.")
        return None

    def prepare(self, snapshot: Snapshot) -> Updates:
        """Close the field and number it. Numbers once drawn stand, unless the field has changed."""
        if snapshot.rounds:
            return {}
        tournament, field = snapshot.tournament, snapshot.expected
        if snapshot.round_count > MAX_ROUNDS:
            raise Refusal(
                _(
                    "This round robin would take %(rounds)s rounds, and the limit is %(limit)s. "
                    "Split it into groups, or play a Swiss.",
                    rounds=snapshot.round_count,
                    limit=MAX_ROUNDS,
                )
            )
        numbered = set(tournament.entrants.exclude(number=None).values_list("id", flat=True))
        if numbered != {person.id for person in field} and tournament.numbering == Tournament.Numbering.LOT:
            SystemRandom().shuffle(field)
        numbers = {person.id: number for number, person in enumerate(field, 1)}
        return {person.id: {"number": numbers.get(person.id)} for person in snapshot.entrants}

    def draw(self, event: Event) -> Draw:
        return next_round(event)
