"""Checking a backup's values one column at a time. Anyone may have written the file."""

import re
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db import models

from pairing import names
from pairing.event import MAX_PLAYERS, MAX_ROUNDS, Scoring
from pairing.message import Refusal
from pairing.standings import parse_tiebreak
from pairing.standings.codes import MAX_TIEBREAKS

Check = Callable[[Any], bool]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_zones = cache(available_timezones)


def _whole(least: int, most: int) -> Check:
    return lambda value: type(value) is int and least <= value <= most


def _text(longest: int) -> Check:
    return lambda value: type(value) is str and len(value) <= longest and not _UNSTORABLE.search(value)


def _list(item: Check, longest: int) -> Check:
    return lambda value: type(value) is list and len(value) <= longest and all(map(item, value))


def _row(*items: Check) -> Check:
    return lambda value: type(value) is list and all(ok(v) for ok, v in zip(items, value, strict=True))


def _dict(key: Check, item: Check, longest: int) -> Check:
    return lambda value: (
        type(value) is dict and len(value) <= longest and all(key(k) and item(v) for k, v in value.items())
    )


def _day(value: Any) -> bool:
    return 1000 <= date.fromisoformat(value).year <= 9000


def _moment(value: Any) -> bool:
    return _day(value[:10]) and datetime.fromisoformat(value).tzinfo is not None


def _start(value: Any) -> bool:
    written = re.fullmatch(r"[\d-]{10}( \d\d:\d\d)?", value)
    return value == "" or bool(written and _day(value[:10]) and datetime.fromisoformat(value))


_ROUND = _whole(1, MAX_ROUNDS)
_COUNT = _whole(0, 10**9)
_TENTHS = _whole(-(10**5), 10**5)

# The narrowest of the databases' ranges, so that a file is as good on one as on the other.
_BY_TYPE: dict[str, Check] = {
    "BigAutoField": _whole(1, 2**63),
    "ForeignKey": _whole(1, 2**63),
    "BooleanField": lambda value: type(value) is bool,
    "PositiveSmallIntegerField": _whole(0, 2**15 - 1),
    "PositiveIntegerField": _COUNT,
    "CharField": _text(1000),
    "SlugField": _text(50),
    "TextField": _text(10_000),
    "DateField": _day,
    "DateTimeField": _moment,
}
# Every JSON column is here, with the other columns whose type and validators do not say enough.
_BY_NAME: dict[str, Check] = {
    "tournament.cycles": _ROUND,
    "tournament.points": _dict(lambda name: name in Scoring._fields, _whole(0, 9999), len(Scoring._fields)),
    "tournament.schedule": _list(_start, MAX_ROUNDS),
    "tournament.tiebreaks": _list(
        lambda code: _text(30)(code) and parse_tiebreak(code).code == code, MAX_TIEBREAKS
    ),
    "tournament.time_zone": lambda name: name in _zones(),
    "entrant.adjustments": _list(_row(_whole(0, MAX_ROUNDS + 1), _TENTHS), 1000),
    "entrant.playoff": _row(_COUNT, _COUNT, _COUNT, _COUNT),
    "entrant.virtual_points": _list(_TENTHS, MAX_ROUNDS),
    "entrant.withdrawn_from": _whole(1, MAX_ROUNDS + 1),
    "absence.round_number": _ROUND,
    "plan.best_of": _dict(_text(8), _whole(1, 99), 100),
    "plan.closed_tables": _list(_whole(1, MAX_PLAYERS), MAX_PLAYERS),
    "logentry.values": _dict(_text(50), _text(2**21), 50),
}


def check_for(field: "models.Field[Any, Any]") -> Check:
    return _BY_NAME.get(f"{field.model._meta.model_name}.{field.name}") or _BY_TYPE[field.get_internal_type()]


def cleaner(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    """Gives a value as the column holds it, or raises ValueError."""
    fits, is_id = check_for(field), field.primary_key or field.is_relation
    is_line = isinstance(field, models.CharField)

    def clean(value: Any) -> Any:
        try:
            if field.null if value is None else fits(value):
                return value if is_id else field.clean(names.clean(value) if is_line else value, None)
        except (TypeError, KeyError, ValidationError, Refusal):
            pass
        raise ValueError

    return clean
