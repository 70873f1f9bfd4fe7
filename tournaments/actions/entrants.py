"""Changes to the entrant list."""

from collections.abc import Sequence

from pairing.event import MAX_PLAYERS
from pairing.message import Refusal, _
from tournaments.actions.change import Actor, changing
from tournaments.formats import format_of
from tournaments.models import Entrant, Tournament


def add_entrants(tournament: Tournament, entrants: Sequence[Entrant], *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        if reason := format_of(tournament).refuses_latecomers(tournament):
            raise Refusal(reason)
        if tournament.entrants.count() + len(entrants) > MAX_PLAYERS:
            raise Refusal(_("A tournament holds at most %(limit)s entrants.", limit=MAX_PLAYERS))
        for entrant in entrants:
            entrant.tournament = tournament
        change.create(entrants)
        if len(entrants) == 1:
            change.log("entrant", _("Added %(name)s.", name=entrants[0].name))
        elif entrants:
            change.log("entrant", _("Added %(count)s entrants.", count=len(entrants)))
