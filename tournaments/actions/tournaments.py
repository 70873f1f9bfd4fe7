"""Creating a tournament, changing its settings, and finishing it."""

from random import SystemRandom

from django.db import transaction

from pairing.message import Refusal, _
from pairing.standings import default_tiebreaks
from tournaments.actions.change import Actor, changing
from tournaments.formats import format_of
from tournaments.models import Role, Staff, Tournament
from tournaments.models.tournament import new_slug


def create_tournament(tournament: Tournament, *, by: Actor) -> Tournament:
    """Save a new tournament, with the actor as its owner."""
    tournament.slug = new_slug(tournament.name)
    with transaction.atomic():
        tournament.save()
        if by.user:
            Staff.objects.create(tournament=tournament, user=by.user, role=Role.OWNER)
        with changing(tournament, by=by) as change:
            if not tournament.tiebreaks and format_of(tournament).has_rounds:
                change.update(tournament, tiebreaks=list(default_tiebreaks(change.snapshot().system)))
            change.log("create", _("Created the tournament."), undoable=False)
    return tournament


def colour_by_lot() -> str:
    return SystemRandom().choice(Tournament.InitialColour.values)


def change_settings(tournament: Tournament, values: dict[str, object], *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        changed = {name: value for name, value in values.items() if getattr(tournament, name) != value}
        if not changed:
            return
        format = format_of(tournament)
        if changed.keys() & {"format", *format.settings} and format.has_started(tournament):
            raise Refusal(_("Play has begun, so the settings that decide pairings are locked."))
        if tournament.finished and changed.keys() & {"swiss_rounds", "tiebreaks"}:
            raise Refusal(_("This tournament is finished. Reopen it to make changes."))
        change.update(tournament, **changed)
        if "swiss_rounds" in changed and tournament.swiss_rounds < (paired := tournament.rounds.count()):
            raise Refusal(_("Round %(round)s has already been paired.", round=paired))
        if changed.keys() & {"format", "numbering"}:
            change.update_each((entrant, {"number": None}) for entrant in tournament.entrants.all())
        if "format" in changed and format_of(tournament).has_rounds:
            change.update(tournament, tiebreaks=list(default_tiebreaks(change.snapshot().system)))
        names = sorted(str(getattr(Tournament, name).field.verbose_name) for name in changed)
        change.log("settings", _("Changed settings: %(names)s.", names=", ".join(names)))


def finish(tournament: Tournament, *, by: Actor) -> None:
    """End the event with the rounds played so far, which may be fewer than announced."""
    with changing(tournament, by=by) as change:
        if reason := format_of(tournament).unfinished(change.snapshot()):
            raise Refusal(reason)
        change.update(tournament, finished=True)
        change.log("finish", _("Finished the tournament."), relies_on=["seat", "round"])


def reopen(tournament: Tournament, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        if tournament.finished:
            change.update(tournament, finished=False)
            change.log("reopen", _("Reopened the tournament."), undoable=False)
