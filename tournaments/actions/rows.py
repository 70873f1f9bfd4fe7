"""Writing rows while noting what they were, so that any change can be reversed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Field, Model
from django.db.models.deletion import Collector

Row = TypeVar("Row", bound=Model)
Values = dict[str, Any]


class Edit(NamedTuple):
    """One row created (no `before`), deleted (no `after`) or updated (the changed columns only)."""

    table: str
    id: int
    before: Values | None
    after: Values | None

    @property
    def model(self) -> type[Model]:
        return apps.get_model("tournaments", self.table)


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields if not field.primary_key}


def _stored(row: Model, names: Iterable[str]) -> Values:
    values = ((name, getattr(row, name)) for name in names)
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in values}


def _revived(edit: Edit, values: Values) -> Model:
    fields = columns(edit.model)
    return edit.model(pk=edit.id, **{name: fields[name].to_python(value) for name, value in values.items()})


def _save(model: type[Model], rows: Sequence[Model], names: Sequence[str]) -> None:
    """`bulk_update` is slow to build its query, and rows that all get the same values do not need it."""
    first, *others = ({name: getattr(row, name) for name in names} for row in rows)
    if all(values == first for values in others):
        model._base_manager.filter(pk__in=[row.pk for row in rows]).update(**first)
    else:
        model._base_manager.bulk_update(rows, names, batch_size=500)


class Rows:
    """Every write of an action goes through one of these methods."""

    def __init__(self) -> None:
        self.edits: list[Edit] = []

    def create(self, rows: Sequence[Row]) -> Sequence[Row]:
        """Insert rows of one model."""
        if rows:
            model = type(rows[0])
            model._base_manager.bulk_create(rows)
            table, names = model.__name__.lower(), list(columns(model))
            self.edits += [Edit(table, row.pk, None, _stored(row, names)) for row in rows]
        return rows

    def update(self, row: Model, **values: object) -> None:
        """Set columns of one row. A foreign key goes by its column name, such as `entrant_id`."""
        self.update_each([(row, values)])

    def update_each(self, updates: Iterable[tuple[Model, Values]]) -> None:
        """Set columns of many rows, in one query for each set of columns that changes."""
        batches: dict[tuple[type[Model], tuple[str, ...]], list[Model]] = defaultdict(list)
        for row, values in updates:
            names = tuple(name for name, value in values.items() if getattr(row, name) != value)
            if names:
                before = _stored(row, names)
                for name in names:
                    setattr(row, name, values[name])
                self.edits.append(Edit(type(row).__name__.lower(), row.pk, before, _stored(row, names)))
                batches[type(row), names].append(row)
        for (model, names), rows in batches.items():
            _save(model, rows, names)

    def delete(self, rows: Iterable[Model]) -> None:
        """Delete rows of one model, and all that hangs on them."""
        collector = _WholeRowCollector(DEFAULT_DB_ALIAS)
        collector.collect(list(rows))
        for model, doomed in collector.data.items():
            table, names = model.__name__.lower(), list(columns(model))
            self.edits += [Edit(table, row.pk, _stored(row, names), None) for row in doomed]
        collector.delete()


class _WholeRowCollector(Collector):
    """Loads each dependent row whole, as Django does when something listens for its deletion."""

    def _has_signal_listeners(self, model: type[Model]) -> bool:
        return True


def reverse(edits: Sequence[Edit]) -> None:
    """Put the rows back as they were. Foreign keys are checked at commit, so parents may come last."""

    def operation(edit: Edit) -> tuple[type[Model], bool, tuple[str, ...]]:
        return edit.model, edit.after is None, tuple(edit.before or ())

    for (model, was_deleted, names), batch in groupby(reversed(edits), operation):
        # Where a row was edited twice, its oldest values come last and win.
        rows = {edit.id: _revived(edit, edit.before or {}) for edit in batch}
        if was_deleted:
            model._base_manager.bulk_create(rows.values())
        elif names:
            _save(model, list(rows.values()), names)
        else:
            model._base_manager.filter(pk__in=rows).delete()
