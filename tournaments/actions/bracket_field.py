"""Who is in a bracket that has started: latecomers, replacements and leavers."""

from collections.abc import Collection

from pairing.elimination import changes
from pairing.message import Refusal, _
from tournaments.actions.bracket_results import affected_by, ensure_agreed, follow, started
from tournaments.actions.bracket_setup import number_entrants
from tournaments.actions.change import Actor, Change, changing
from tournaments.actions.entrants import ensure_room
from tournaments.models import Entrant, Tournament
from tournaments.models.bracket import Seed


def admit(tournament: Tournament, entrant: Entrant, position: int, *, by: Actor) -> None:
    """Put a latecomer, who may be unsaved, in the place of a bye."""
    with changing(tournament, by=by) as change:
        play = started(tournament)
        number = changes.admit(play.state, position, play.calls).entrants
        entrant = _enter(change, entrant)
        change.create(
            [Seed(tournament=tournament, entrant=entrant, number=number, position=position, late=True)]
        )
        number_entrants(change, [*(seed.entrant_id for seed in play.seeds), entrant.pk])
        said = _("Gave %(name)s the place of a bye, as seed %(seed)s.", name=entrant.name, seed=number)
        change.log("entrant", said, relies_on=[f"seed:{play.seeds[-1].id}"])


def replace(tournament: Tournament, entrant_id: int, substitute: Entrant, *, by: Actor) -> None:
    """The substitute, who may be unsaved, takes over the seed with all its results."""
    with changing(tournament, by=by) as change:
        seed = _seed_of(tournament, entrant_id)
        leaver = seed.entrant
        if leaver.withdrawn_from is not None:
            raise Refusal(_("%(name)s has left the bracket. Bring them back first.", name=leaver.name))
        substitute = _enter(change, substitute)
        change.update(seed, entrant_id=substitute.pk)
        change.update(leaver, withdrawn_from=1)
        number_entrants(
            change, list(tournament.seeds.order_by("number").values_list("entrant_id", flat=True))
        )
        change.log("entrant", _("Replaced %(old)s with %(new)s.", old=leaver.name, new=substitute.name))


def withdraw(tournament: Tournament, entrant_id: int, *, by: Actor, disqualified: bool = False) -> None:
    """The entrant keeps earlier results and forfeits every other match, on both sides."""
    with changing(tournament, by=by) as change:
        seed, calls = _seed_of(tournament, entrant_id), started(tournament).calls
        entrant = seed.entrant
        if entrant.withdrawn_from is not None:
            raise Refusal(_("%(name)s has already left the bracket.", name=entrant.name))
        change.update(entrant, withdrawn_from=1)
        change.update(seed, left_at_revision=tournament.revision, disqualified=disqualified)
        theirs = [call.id for call in calls.values() if seed.pk in (call.upper_id, call.lower_id)]
        change.delete(tournament.bouts.filter(pk__in=theirs))
        name = entrant.name
        change.log(
            "entrant",
            _("Disqualified %(name)s.", name=name) if disqualified else _("Withdrew %(name)s.", name=name),
        )


def reinstate(tournament: Tournament, entrant_id: int, *, by: Actor, agreed: Collection[str] = ()) -> None:
    """Reopen the matches that the entrant forfeited by leaving. `agreed` is as for `record_winner`."""
    with changing(tournament, by=by) as change:
        seed, play = _seed_of(tournament, entrant_id), started(tournament)
        if seed.entrant.withdrawn_from is None:
            raise Refusal(_("%(name)s has not left the bracket.", name=seed.entrant.name))
        after = changes.reinstate(play.state, seed.number).state
        affected = affected_by(play, after)
        ensure_agreed(play, affected, agreed)
        follow(change, play, after, affected)
        change.update(seed.entrant, withdrawn_from=None)
        change.update(seed, left_at_revision=None, disqualified=False)
        change.log("entrant", _("Brought %(name)s back into the bracket.", name=seed.entrant.name))


def _seed_of(tournament: Tournament, entrant_id: int) -> Seed:
    seed = tournament.seeds.select_related("entrant").filter(entrant__id=entrant_id).first()
    if seed is None:
        raise Refusal(_("That entrant is not in the bracket. Reload the page."))
    return seed


def _enter(change: Change, entrant: Entrant) -> Entrant:
    """Someone from outside the bracket, saved and present."""
    tournament = change.tournament
    if entrant.pk is None:
        ensure_room(tournament, 1)
        entrant.tournament, entrant.present = tournament, True
        return change.create([entrant])[0]
    fresh = tournament.entrants.filter(pk=entrant.pk, seeds=None).first()
    if fresh is None:
        raise Refusal(_("%(name)s is no longer waiting for a place. Reload the page.", name=entrant.name))
    change.update(fresh, present=True, withdrawn_from=None)
    return fresh
