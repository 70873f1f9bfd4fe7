"""What a backup holds. Accounts, staff, invitations and the means to undo stay out."""

from typing import Any, NamedTuple

from django.db.models import Field, Model, QuerySet

from tournaments.models import Absence, Bar, Entrant, LogEntry, Match, Round, Seat, Tournament
from tournaments.models.bracket import Bout, Plan, Seed, StageLink

MARK = "roundwise_backup"
VERSION = 1


class Table(NamedTuple):
    model: type[Model]
    owner: str = "tournament"  # the way from a row to its tournament
    left_out: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.model.__name__.lower()

    @property
    def fields(self) -> dict[str, "Field[Any, Any]"]:
        left_out = ("tournament", *self.left_out)
        return {field.name: field for field in self.model._meta.concrete_fields if field.name not in left_out}

    def rows(self, tournament: Tournament) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.owner: tournament.pk}).order_by("pk")


TOURNAMENT = Table(Tournament, "pk", ("id", "deleted_at"))
LOG = Table(LogEntry, left_out=("edits", "relies_on", "undoable", "request_key"))
STAGE_LINKS = Table(StageLink)
# Each comes after those that it points to.
PLAY = (
    Table(Entrant),
    Table(Absence, "entrant__tournament"),
    Table(Bar, "entrant__tournament"),
    Table(Round),
    Table(Match, "round__tournament"),
    Table(Seat, "round__tournament"),
    Table(Plan),
    Table(Seed),
    Table(Bout),
)
TABLES = (*PLAY, STAGE_LINKS, LOG)
