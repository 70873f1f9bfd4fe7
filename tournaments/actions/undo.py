"""Undoing a logged change, unless later ones depend on it."""

from collections.abc import Iterable

from pairing.message import Refusal, _
from tournaments.actions.change import Actor, Finished, changing
from tournaments.actions.rows import Edit, columns, reverse
from tournaments.actions.tournaments import FINAL_SETTINGS
from tournaments.formats import format_of
from tournaments.models import LogEntry, Tournament

UNDO = "undo"


class DependedOn(Refusal):
    def __init__(self, later: list[LogEntry]) -> None:
        super().__init__(
            _(
                "Later changes depend on this one. Undo them first, starting with: %(last)s",
                last=later[0].message,
            )
        )
        self.later = later


class Footprint:
    """The rows that a change wrote or pointed to, as "table:id"."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self.created: set[str] = set()
        self.deleted: set[str] = set()
        self.needed: set[str] = set()  # updated, or pointed to
        self.cells: set[tuple[str, str]] = set()
        self.subjects: set[str] = set()  # in the terms of LogEntry.relies_on
        self.unique: set[tuple[object, ...]] = set()  # values that only one row may hold
        for edit in edits:
            self._add(edit)

    def _add(self, edit: Edit) -> None:
        row, model = f"{edit.table}:{edit.id}", edit.model
        (self.created if edit.before is None else self.deleted if edit.after is None else self.needed).add(
            row
        )
        self.subjects |= {edit.table, row}
        fields = columns(model)
        for values in filter(None, (edit.before, edit.after)):
            for name, value in values.items():
                self.cells.add((row, name))
                self.subjects.add(f"{edit.table}.{name}")
                if name in fields and (target := fields[name].related_model):
                    self.needed.add(f"{target.__name__.lower()}:{value}")
            for constraint in model._meta.total_unique_constraints:
                key = [values.get(name, values.get(f"{name}_id")) for name in constraint.fields]
                if None not in key:
                    self.unique.add((constraint.name, *key))

    def is_needed_by(self, later: LogEntry) -> bool:
        other = Footprint(Edit(*edit) for edit in later.edits)
        return bool(
            self.cells & other.cells
            or self.created & other.needed
            or self.needed & other.deleted
            or self.unique & other.unique
            or self.subjects.intersection(later.relies_on)
        )


def dependents(entry: LogEntry) -> list[LogEntry]:
    """The later changes that stand in the way of undoing this one, newest first."""
    footprint = Footprint(Edit(*edit) for edit in entry.edits)
    return [later for later in _standing_after(entry) if footprint.is_needed_by(later)]


def _standing_after(entry: LogEntry) -> Iterable[LogEntry]:
    later = entry.tournament.log.filter(revision__gt=entry.revision, undone=False)
    return later.exclude(kind=UNDO).order_by("-revision")


def _voiding(entry: LogEntry, rows: set[str]) -> Refusal:
    """An undo can change who meets further on in a bracket, through matches that it does not touch."""
    writers = [
        later
        for later in _standing_after(entry)
        if rows & Footprint(Edit(*edit) for edit in later.edits).subjects
    ]
    if writers:
        return DependedOn(writers)
    return Refusal(_("Undoing that would void the result of another match. Correct the match on its page."))


def _allowed_once_finished(edit: Edit) -> bool:
    """What can be done to a finished tournament can be undone too: most settings, and settling a tie."""
    names = set(edit.before or ())
    return not names & FINAL_SETTINGS if edit.table == "tournament" else names == {"playoff"}


def undo(tournament: Tournament, revision: int, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        entry = tournament.log.filter(revision=revision, undoable=True).first()
        if entry is None:
            raise Refusal(_("That change cannot be undone."))
        if entry.undone:
            raise Refusal(_("That change has already been undone."))
        if later := dependents(entry):
            raise DependedOn(later)
        edits = [Edit(*edit) for edit in entry.edits]
        if tournament.finished and not all(map(_allowed_once_finished, edits)):
            raise Finished
        if any(edit.before is None for edit in edits):
            change.back_up()
        stranded = format_of(tournament).stranded(tournament)
        reverse(edits)
        entry.undone = True
        entry.save(update_fields=["undone"])
        tournament.refresh_from_db()
        if voided := format_of(tournament).stranded(tournament) - stranded:
            raise _voiding(entry, voided)
        change.log(UNDO, _("Undid: %(change)s", change=entry.message), undoable=False)
