from pairing.event import Draw, Event, Pair
from pairing.message import Message, _
from pairing.swiss import acceleration, pair_round
from pairing.swiss.breaches import breaches
from pairing.swiss.colours import seated
from pairing.swiss.history import player_states
from pairing.swiss.outlook import Danger, outlook, too_many_rounds
from tournaments.formats.base import Cost
from tournaments.formats.rounds import RoundByRound, Updates
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot

Acceleration = Tournament.Acceleration

ACCELERATE_FROM = 50
NUMBERS_FINAL_FROM = 4  # from this round on, corrections no longer move pairing numbers (C.04.2 art. 2.3)


def suggested_rounds(entrants: int) -> int:
    """Enough for a clear winner, with one to spare where the field allows it."""
    return max(1, min((entrants - 1).bit_length() + 1, (entrants + 1) // 2))


class Swiss(RoundByRound):
    key = Tournament.Format.SWISS
    settings = ("preset", "initial_colour", "acceleration", "points")
    bye_scores = True
    pairs_freely = True

    def cost(self, entrants: int, tournament: Tournament) -> Cost:
        return Cost(tournament.swiss_rounds, tournament.swiss_rounds * (entrants // 2))

    def refuses_latecomers(self, tournament: Tournament) -> Message | None:
        return None

    def draw(self, event: Event) -> Draw:
        return pair_round(event)

    def breaches(self, event: Event, draw: Draw) -> list[Message]:
        return [breach.message for breach in breaches(event, draw)]

    def colours(self, event: Event, one: int, other: int) -> Pair:
        states = player_states(event)
        higher, lower = sorted((states[one - 1], states[other - 1]), key=lambda state: state.rank)
        return seated(event, higher, lower)

    def danger(self, event: Event) -> Danger | None:
        return outlook(event)

    def advice(self, entrants: int, tournament: Tournament) -> Message | None:
        if tournament.acceleration != Acceleration.NONE and 1 < entrants < ACCELERATE_FROM:
            against = _("Acceleration does little good below %(least)s players.", least=ACCELERATE_FROM)
        else:
            against = None
        return too_many_rounds(entrants, tournament.swiss_rounds) or against

    def renumbers(self, tournament: Tournament) -> bool:
        return tournament.rounds.exclude(published_at=None).count() < NUMBERS_FINAL_FROM

    def virtual_points(self, snapshot: Snapshot) -> dict[int, list[int]]:
        if snapshot.tournament.acceleration == Acceleration.IMPORTED:
            return {person.id: list(person.virtual_points) for person in snapshot.entrants}
        return _group_a_extended(snapshot) if snapshot.rounds else _group_a(snapshot)

    def prepare(self, snapshot: Snapshot) -> Updates:
        points = self.virtual_points(snapshot)
        return {
            person.id: {"virtual_points": points.get(person.id, [])}
            for person in snapshot.entrants
            if list(person.virtual_points) != points.get(person.id, [])
        }

    def on_publishing(self, snapshot: Snapshot) -> Updates:
        if len(snapshot.rounds) < NUMBERS_FINAL_FROM:
            return {}
        return {person.id: {"number": person.number} for person in snapshot.entrants}


def _group_a(snapshot: Snapshot) -> dict[int, list[int]]:
    """The virtual points of the initial list, which holds those who have come."""
    tournament, field = snapshot.tournament, snapshot.expected
    match tournament.acceleration:
        case Acceleration.BAKU:
            points = acceleration.baku(len(field), tournament.swiss_rounds, tournament.scoring)
        case Acceleration.SIMPLE_1 | Acceleration.SIMPLE_2:
            rounds = 1 if tournament.acceleration == Acceleration.SIMPLE_1 else 2
            points = acceleration.simple(len(field), rounds, tournament.scoring)
        case _:
            return {}
    return {person.id: list(virtual) for person, virtual in zip(field, points, strict=True)}


def _group_a_extended(snapshot: Snapshot) -> dict[int, list[int]]:
    """Group A keeps its last player, so a latecomer slotted in above them joins it (C.04.7 art. 1.3)."""
    accelerated = [person for person in snapshot.entrants if any(person.virtual_points)]
    points = {person.id: list(person.virtual_points) for person in accelerated}
    if accelerated:
        last = accelerated[-1]
        for person in snapshot.entrants[: last.number]:
            if not any(game.opponent for game in snapshot.event.players[person.number - 1].games):
                points.setdefault(person.id, list(last.virtual_points))
    return points
