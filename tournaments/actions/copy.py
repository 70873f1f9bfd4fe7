"""A new tournament from an old one."""

from collections.abc import Container
from enum import StrEnum

from django.db import transaction

from pairing.message import _
from tournaments.actions.change import Actor, changing
from tournaments.actions.rows import Row, columns
from tournaments.actions.tournaments import colour_by_lot, create_tournament
from tournaments.lists.cells import Details
from tournaments.models import Bar, Entrant, Tournament

# What belongs to one running of an event. Every other column is a setting, and is copied.
_PARTICULAR = (
    *("slug", "name", "visibility", "finished", "created_at", "deleted_at", "revision", "changed_at"),
    *("start_date", "end_date", "schedule", "initial_colour"),
)


class Whom(StrEnum):
    EVERYONE = "everyone"
    REMAINING = "remaining"  # those who did not withdraw
    NOBODY = "nobody"


def copy_tournament(source: Tournament, name: str, whom: Whom, *, by: Actor) -> Tournament:
    """A private tournament with the same settings, entrants and barred pairs, and nothing played."""
    copy = _twin(source, _PARTICULAR, name=name, initial_colour=colour_by_lot())
    if copy.acceleration == Tournament.Acceleration.IMPORTED:
        copy.acceleration = Tournament.Acceleration.NONE
    entrants = source.entrants.none() if whom is Whom.NOBODY else source.entrants.order_by("id")
    if whom is Whom.REMAINING:
        entrants = entrants.filter(withdrawn_from=None)

    with transaction.atomic():
        create_tournament(copy, by=by)
        with changing(copy, by=by) as change:
            twins = {
                values.pop("id"): Entrant(tournament_id=copy.pk, **values)
                for values in map(dict, entrants.values("id", "fixed_table", *Details._fields))
            }
            change.create(list(twins.values()))
            bars = Bar.objects.filter(entrant__tournament=source)
            change.create(
                [_twin(b, (), entrant_id=twins[b.entrant_id].pk) for b in bars if b.entrant_id in twins]
            )
            change.create(
                [_twin(plan, ("closed_tables",), tournament_id=copy.pk) for plan in source.plans.all()]
            )
            change.log("create", _("Copied from %(name)s.", name=source.name), undoable=False)
    return copy


def _twin(row: Row, leaving: Container[str], **values: object) -> Row:
    kept = {name: getattr(row, name) for name in columns(type(row)) if name not in leaving}
    return type(row)(**kept | values)
