from random import SystemRandom

from pairing.event import MAX_ROUNDS, Colour, Draw, Event, Pair
from pairing.message import Message, Refusal, _
from pairing.round_robin import cycle_count, next_round, round_count, rounds_to_come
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

    def foreseen(self, snapshot: Snapshot) -> list[Draw]:
        """The numbers are not settled before round 1."""
        return rounds_to_come(snapshot.event) if snapshot.rounds and not snapshot.tournament.finished else []

    def breaches(self, event: Event, draw: Draw) -> list[Message]:
        """The table is the rule. Once the games have left it, all that counts is how often people meet."""
        if due := _due(event):
            sentence = _("The table does not have %(white)s with White against %(black)s in this round.")
            wrong = [pair for pair in draw.pairs if pair not in due]
        else:
            sentence = _("%(white)s and %(black)s have already played all their games against each other.")
            cycles = cycle_count(len(event.players), event.rounds)
            wrong = [pair for pair in draw.pairs if len(_colours_against(event, *pair)) >= cycles]
        names = {player.number: player.name for player in event.players}
        return [
            Message(sentence.template, {"white": names[white], "black": names[black]})
            for white, black in wrong
        ]

    def colours(self, event: Event, one: int, other: int) -> Pair:
        """As the table has it, or else the other way round from their last game."""
        due, pair, turned = _due(event), Pair(one, other), Pair(other, one)
        if pair in due or turned in due:
            return pair if pair in due else turned
        return turned if _colours_against(event, one, other)[-1:] == [Colour.WHITE] else pair


def _due(event: Event) -> set[Pair]:
    """The table's next round, or nothing if the games so far follow another schedule."""
    return {pair for draw in rounds_to_come(event)[:1] for pair in draw.pairs}


def _colours_against(event: Event, number: int, opponent: int) -> list[Colour | None]:
    return [game.colour for game in event.players[number - 1].games if game.opponent == opponent]
