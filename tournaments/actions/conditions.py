"""What an arbiter lays down for certain entrants: whom they must not meet, and penalties."""

from collections.abc import Collection

from django.db.models import Max

from pairing.message import Refusal, _
from pairing.points import with_halves
from tournaments.actions.availability import stored_entrant
from tournaments.actions.change import Actor, changing
from tournaments.formats import format_of
from tournaments.models import Bar, Entrant, Tournament

_NAMED = 4


def bar(
    tournament: Tournament, ids: Collection[int], first_round: int, last_round: int, *, by: Actor
) -> None:
    """No two of these entrants are paired with each other in these rounds. Pairings already made stand."""
    with changing(tournament, by=by) as change:
        if not format_of(tournament).pairs_freely:
            raise Refusal(_("Only a Swiss can keep entrants apart."))
        entrants = [entrant for entrant in tournament.entrants.order_by("name") if entrant.pk in ids]
        if len(entrants) < 2:
            raise Refusal(_("It takes two different entrants to bar a pair."))
        if first_round > last_round:
            raise Refusal(_("The last round cannot come before the first."))
        bars = Bar.objects.filter(entrant__tournament=tournament)
        group = (bars.aggregate(last=Max("group"))["last"] or 0) + 1
        change.create(
            [Bar(entrant=e, group=group, first_round=first_round, last_round=last_round) for e in entrants]
        )
        # Undoing an earlier removal could bring back a group with the same number.
        change.log("bar", _("Barred from meeting: %(names)s.", names=_names(entrants)), relies_on=["bar"])


def lift_bar(tournament: Tournament, group: int, *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        bars = list(Bar.objects.filter(entrant__tournament=tournament, group=group).select_related("entrant"))
        if bars:
            change.delete(bars)
            change.log("bar", _("May meet again: %(names)s.", names=_names([each.entrant for each in bars])))


def _names(entrants: list[Entrant]) -> str:
    return "; ".join([entrant.name for entrant in entrants[:_NAMED]] + ["…"] * (len(entrants) > _NAMED))


def adjust_points(
    tournament: Tournament, entrant_id: int, round_number: int, tenths: int, *, by: Actor
) -> None:
    """Set a round's penalty or bonus, or take it away with 0. It counts in pairings and standings alike."""
    with changing(tournament, by=by) as change:
        entrant = stored_entrant(tournament, entrant_id)
        if tenths and not tournament.rounds.filter(number=round_number).exclude(published_at=None).exists():
            raise Refusal(_("Round %(round)s has not been published.", round=round_number))
        adjustments = dict(entrant.adjustments) | {round_number: tenths}
        change.update(
            entrant, adjustments=[[when, each] for when, each in sorted(adjustments.items()) if each]
        )
        if change.edits:
            message = _(
                "Set the penalty or bonus of %(name)s in round %(round)s to %(points)s.",
                name=entrant.name,
                round=round_number,
                points=("+" if tenths > 0 else "") + with_halves(tenths),
            )
            change.log("points", message, relies_on=["round.published_at"])
