"""Creating a tournament, changing its settings, and finishing it."""

from copy import copy
from random import SystemRandom

from django.db import transaction
from django.db.models import BooleanField, JSONField, TextField
from django.utils.translation import gettext

from pairing.message import Refusal, _
from pairing.standings import default_tiebreaks
from tournaments.actions.change import Actor, Change, Finished, changing
from tournaments.formats import format_of
from tournaments.models import Absence, Bar, Role, Staff, Tournament
from tournaments.models.tournament import new_slug

FINAL_SETTINGS = {"swiss_rounds", "tiebreaks"}  # they would change the places of a finished event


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
        locking = changed.keys() & {"format", *format.settings}
        if locking and format.has_started(tournament):
            raise Refusal(_("Play has begun, so the settings that decide pairings are locked."))
        if tournament.finished and changed.keys() & FINAL_SETTINGS:
            raise Finished
        planned, before = tournament.swiss_rounds, copy(tournament)
        change.update(tournament, **changed)
        if "swiss_rounds" in changed and tournament.swiss_rounds < (paired := tournament.rounds.count()):
            raise Refusal(_("Round %(round)s has already been paired.", round=paired))
        if changed.keys() & {"format", "numbering"}:
            change.update_each((entrant, {"number": None}) for entrant in tournament.entrants.all())
        if "format" in changed and format_of(tournament).has_rounds:
            change.update(tournament, tiebreaks=list(default_tiebreaks(change.snapshot().system)))
        names = sorted(_described(name, before, tournament) for name in changed)
        message = _("Changed settings: %(names)s.", names="; ".join(names))
        if "format" in changed and _drop_what_does_not_fit(change):
            message = _(
                "%(changed)s This format has no place for the byes, barred pairs or later withdrawals "
                "that were set, so they were dropped.",
                changed=message,
            )
        # Rounds that have been taken back must not return under settings that they do not fit.
        narrowed = locking or tournament.swiss_rounds < planned
        change.log("settings", message, relies_on=["round", "seed"] if narrowed else [])


def _described(name: str, before: Tournament, after: Tournament) -> str:
    """A setting's name, with its old and new values where they are short."""
    field = getattr(Tournament, name).field
    if isinstance(field, JSONField | TextField):
        return str(field.verbose_name)
    words = {True: gettext("on"), False: gettext("off")} if isinstance(field, BooleanField) else {}
    words |= {value: str(label).partition(":")[0] for value, label in field.flatchoices}
    old, new = (words.get(value, value) or "–" for value in (getattr(before, name), getattr(after, name)))
    return f"{field.verbose_name} {old} → {new}"


def _drop_what_does_not_fit(change: Change) -> bool:
    """After a change of format. Says whether anything that an arbiter had entered is gone."""
    tournament = change.tournament
    if format_of(tournament).pairs_freely:
        return False
    change.update_each((entrant, {"virtual_points": []}) for entrant in tournament.entrants.all())
    if tournament.acceleration == Tournament.Acceleration.IMPORTED:
        change.update(tournament, acceleration=Tournament.Acceleration.NONE.value)
    before = len(change.edits)
    change.delete(Absence.objects.filter(entrant__tournament=tournament))
    change.delete(Bar.objects.filter(entrant__tournament=tournament))
    if not format_of(tournament).has_rounds:
        leaving = tournament.entrants.filter(withdrawn_from__gt=1)
        change.update_each((entrant, {"withdrawn_from": None}) for entrant in leaving)
    return len(change.edits) > before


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
