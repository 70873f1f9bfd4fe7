"""Restoring a backup, as a new tournament or over the one that it came from."""

from collections.abc import Container, Iterable
from typing import Any

from django.db import IntegrityError, transaction

from pairing.event import MAX_ROUNDS
from pairing.message import Refusal, _
from tournaments.actions.change import Actor, Change, changing
from tournaments.backups.reader import Backup, Damaged, read
from tournaments.backups.tables import PLAY, TABLES, Table
from tournaments.brackets.play import is_a_bracket
from tournaments.formats import format_of
from tournaments.models import Entrant, Role, Staff, Tournament
from tournaments.models.tournament import new_slug

# Going back must not move a tournament, turn its log back, or show what has since been hidden.
_NEVER_PUT_BACK = {"slug", "revision", "changed_at", "visibility", "short_names"}


def restore(data: str | bytes, *, by: Actor, visibility: str | None = None) -> Tournament:
    """Make a new tournament, with the actor as its owner. Its log can be read but not undone."""
    backup = read(data)
    tournament = Tournament(**backup.tournament)
    if visibility or not tournament.is_private:
        tournament.visibility = visibility or Tournament.Visibility.UNLISTED
    with transaction.atomic():
        # The old address keeps printed QR codes working, but only whoever runs the site may claim one.
        taken = Tournament.with_deleted.filter(slug__iexact=tournament.slug).exists()
        if taken or (by.user and not by.user.is_superuser):
            tournament.slug = new_slug(tournament.name)
        tournament.save()
        if by.user:
            Staff.objects.create(tournament=tournament, user=by.user, role=Role.OWNER)
        with changing(tournament, by=by, even_finished=True) as change:
            _load(change, backup, TABLES)
            change.log("restore", _("Restored from a backup."), undoable=False)
    return tournament


def go_back(tournament: Tournament, data: bytes, *, by: Actor) -> None:
    """Return a tournament to one of its own backups. The state that it leaves is backed up first."""
    backup = read(data)
    with changing(tournament, by=by, even_finished=True) as change:
        change.back_up()
        entrants = set(tournament.entrants.values_list("id", flat=True))
        for table in reversed(PLAY):
            table.rows(tournament).delete()
        values = {name: value for name, value in backup.tournament.items() if name not in _NEVER_PUT_BACK}
        change.update(tournament, **values)
        _load(change, backup, PLAY, keeping=entrants)
        tournament.log.filter(undoable=True).update(undoable=False)  # the rows that they name are gone
        message = _("Went back to the backup of change %(revision)s.", revision=backup.tournament["revision"])
        change.log("restore", message, undoable=False)


def _load(change: Change, backup: Backup, tables: Iterable[Table], keeping: Container[int] = ()) -> None:
    """Insert the rows under new ids. The entrants in `keeping` keep theirs, by which phones follow them."""
    if not is_a_bracket([(seed["number"], seed["position"]) for seed in backup.tables["seed"]]):
        raise Damaged(_("Its seeds do not make a bracket."))
    new_ids: dict[object, dict[int | None, int | None]] = {}
    for table in tables:
        fields, rows = table.fields, backup.tables[table.name]
        made = []
        for row in rows:
            values: dict[str, Any] = {"tournament": change.tournament} if table.owner == "tournament" else {}
            for name, value in row.items():
                target = fields[name].related_model
                values[fields[name].attname] = new_ids[target].get(value) if target else value
            if not (table.model is Entrant and row["id"] in keeping):
                del values["id"]
            made.append(table.model(**values))
        try:
            table.model._base_manager.bulk_create(made, batch_size=2000)
        except IntegrityError:
            raise Damaged(_("Two rows of table %(table)s claim the same place.", table=table.name)) from None
        new_ids[table.model] = {row["id"]: new.pk for row, new in zip(rows, made, strict=True)}
    _check_play(change)


def _check_play(change: Change) -> None:
    """Only its format can tell whether sound rows make a tournament, and it does so by ranking them."""
    format = format_of(change.tournament)
    try:
        snapshot = change.snapshot()
        paired = len(snapshot.rounds)
        if fits := not paired or (format.has_rounds and paired <= snapshot.round_count <= MAX_ROUNDS):
            format.places(snapshot)
            format.whereabouts(snapshot)
    except Refusal as refusal:
        raise Damaged(refusal.message) from None
    except (LookupError, ValueError, TypeError, StopIteration):
        fits = False
    if not fits:
        raise Damaged(_("Its entrants and games do not fit its format."))
