"""Changing a round's pairing by hand."""

from collections.abc import Sequence

from django.utils import timezone

from pairing.event import Colour, Outcome
from pairing.message import Message, Refusal, _
from tournaments import seating
from tournaments.actions.change import Actor, Change, changing
from tournaments.actions.rounds import rounds_format
from tournaments.models import Absence, Match, Seat, Tournament
from tournaments.seating import Move, Seating
from tournaments.snapshot import RoundState, Snapshot


def proposed(
    snapshot: Snapshot, number: int, move: Move, entrant_ids: Sequence[int], layout: str
) -> tuple[RoundState, Seating]:
    """The round, and its seating after the move. `layout` is that of the round which the actor saw."""
    state = snapshot.round(number)
    if state is None or state.layout != layout or not set(entrant_ids) <= snapshot.by_id.keys():
        raise Refusal(_("Someone else has changed round %(round)s. Look at it again.", round=number))
    people = [snapshot.by_id[id] for id in dict.fromkeys(entrant_ids)]
    after = seating.moved(state, rounds_format(snapshot.tournament), move, people)
    if after == Seating.of(state):
        raise Refusal(_("That changes nothing."))
    return state, after


def reseat(
    tournament: Tournament, number: int, move: Move, entrant_ids: Sequence[int], layout: str, *, by: Actor
) -> None:
    with changing(tournament, by=by) as change:
        state, after = proposed(change.snapshot(), number, move, entrant_ids, layout)
        broken = seating.new_breaches(state, rounds_format(tournament), after)
        sentences = [*seating.described(state, after), *seating.losses(state, after)]
        if broken:
            sentences += [_("Against the rules:"), *broken]
        if not state.is_draft:
            change.back_up()
        _store(change, state, Seating.of(state), after)
        message = _("Round %(round)s by hand. %(what)s", round=number, what=_joined(sentences))
        change.log("hand", message, relies_on=["match"])


def _joined(sentences: Sequence[Message]) -> Message:
    parts = {f"part{index}": sentence for index, sentence in enumerate(sentences)}
    return Message(" ".join(f"%({name})s" for name in parts), parts)


def _store(change: Change, state: RoundState, before: Seating, after: Seating) -> None:
    """A changed board becomes a new match, so that a result typed for the old one cannot land on it."""
    snapshot = state.snapshot
    old = [pair for board, pair in before.boards.items() if after.boards.get(board) != pair]
    moving = [snapshot.by_number(n).id for n in {*(pair.white for pair in old), *(before.byes - after.byes)}]
    change.delete(Match.objects.filter(round_id=state.id, seats__entrant_id__in=moving))

    adjourned = {frozenset((b.white.number, b.black.number)) for b in state.boards if b.adjourned}
    fields = {"round_id": state.id, "by_hand": True, "changed_at": None if state.is_draft else timezone.now()}
    seats = []
    for board, pair in after.boards.items():
        if before.boards.get(board) != pair:
            [match] = change.create([Match(board=board, adjourned=frozenset(pair) in adjourned, **fields)])
            for number, opponent, colour in zip(pair, reversed(pair), Colour, strict=True):
                game = snapshot.event.players[number - 1].games[state.number - 1]
                outcome = game.outcome if game.opponent == opponent else Outcome.PENDING
                seats.append((match, number, colour.value, outcome))
    for number in after.byes - before.byes:
        [match] = change.create([Match(**fields)])
        seats.append((match, number, "", Outcome.PAIRING_BYE))
    change.create(
        [
            Seat(match=match, round_id=state.id, entrant_id=snapshot.by_number(n).id, colour=c, outcome=o)
            for match, n, c, o in seats
        ]
    )

    arrived = [snapshot.by_number(number).id for number in after.seated - before.seated]
    change.delete(Absence.objects.filter(entrant_id__in=arrived, round_number=state.number))
    change.update_each((row, {"present": True}) for row in change.tournament.entrants.filter(id__in=arrived))
