"""Deleting a tournament, bringing it back, and erasing it for good."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from pairing.message import Refusal, _
from tournaments.actions.change import Actor, changing
from tournaments.backups import automatic, copies
from tournaments.backups.tables import TABLES
from tournaments.models import Tournament

GRACE = timedelta(days=30)


def delete(tournament: Tournament, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        if tournament.deleted_at is None:
            change.back_up()
            change.update(tournament, deleted_at=timezone.now())
            change.log("delete", _("Deleted the tournament."), undoable=False)


def undelete(tournament: Tournament, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        if tournament.deleted_at:
            change.update(tournament, deleted_at=None)
            change.log("undelete", _("Restored the deleted tournament."), undoable=False)


def erase(tournament: Tournament) -> None:
    """Remove every trace of a deleted tournament: rows, log, backups and copies."""
    with transaction.atomic():
        deleted = (
            Tournament.with_deleted.select_for_update().exclude(deleted_at=None).filter(pk=tournament.pk)
        )
        if not deleted:
            raise Refusal(_("Only a deleted tournament can be erased."))
        # Files go first: if this stops half-way, the tournament is still there to be erased again.
        automatic.erase(tournament)
        copies.erase(tournament.slug)
        for table in reversed(TABLES):
            table.rows(tournament).delete()
        deleted.delete()
        transaction.on_commit(_empty_journal)


def erase_expired() -> None:
    for tournament in Tournament.with_deleted.filter(deleted_at__lt=timezone.now() - GRACE):
        erase(tournament)


def _empty_journal() -> None:
    """SQLite's journal still holds the pages as they were."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
