"""The frame around every action: one transaction, one log entry, one revision bump."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from pairing.message import Message, Refusal, _
from tournaments import snapshot
from tournaments.actions.rows import Rows
from tournaments.backups import save_automatically
from tournaments.models import LogEntry, Tournament


@dataclass
class Actor:
    """Who acts. A request that is sent twice has the same key both times, and acts once."""

    user: User | None = None  # nobody, on the command line
    request_key: str = ""
    did: LogEntry | None = None  # their latest change


class AlreadyDone(Refusal):
    """A double click or a retried request."""


class Finished(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This tournament is finished. Reopen it to make changes."))


class Change(Rows):
    def __init__(self, tournament: Tournament, by: Actor) -> None:
        super().__init__()
        self.tournament = tournament
        self.by = by
        self.entry: LogEntry | None = None
        self._backed_up = False

    def snapshot(self) -> snapshot.Snapshot:
        """The tournament as staff see it, with this change's writes so far."""
        return snapshot.read(self.tournament, staff=True)

    def back_up(self) -> None:
        """Keep a copy of the tournament. Call it before pairing or destroying anything.

        Only the first call counts, so a later step cannot replace the copy with a half-changed one.
        """
        if not self._backed_up:
            save_automatically(self.tournament)
            self._backed_up = True

    def log(
        self, kind: str, message: Message, *, relies_on: Sequence[str] = (), undoable: bool = True
    ) -> LogEntry:
        """Say what was done. A change that says nothing must have written nothing, and leaves no trace.

        `relies_on` names what the action read in order to decide: a table ("seat"), a column
        ("tournament.points") or a row ("seat:12"). Earlier changes to those cannot be undone while this
        one stands. Rows that it wrote or pointed to need no mention.
        """
        self.entry = LogEntry(
            tournament=self.tournament,
            who=self.by.user.get_username() if self.by.user else "",
            kind=kind,
            template=message.template,
            values={name: str(value) for name, value in message.values.items()},
            relies_on=list(relies_on),
            undoable=undoable,
            request_key=self.by.request_key,
        )
        return self.entry


@contextmanager
def changing(tournament: Tournament, *, by: Actor, even_finished: bool = False) -> Iterator[Change]:
    """Change a tournament, one actor at a time. It is read afresh; read any other row afresh inside."""
    with transaction.atomic():
        tournament.refresh_from_db(from_queryset=Tournament.with_deleted.select_for_update())
        if by.request_key and LogEntry.objects.filter(request_key=by.request_key).exists():
            raise AlreadyDone(_("That has already been done."))
        if tournament.finished and not even_finished:
            raise Finished
        change = Change(tournament, by)
        yield change
        if change.entry is None:
            assert not change.edits, "an action that writes must log"
            return
        tournament.revision += 1
        tournament.changed_at = timezone.now()
        tournament.save(update_fields=["revision", "changed_at"])
        change.entry.revision = tournament.revision
        change.entry.edits = change.edits
        change.entry.save()
    by.did = change.entry
    by.request_key = ""  # the same request may go on to another action
