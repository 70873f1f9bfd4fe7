"""Reading a backup into checked values, without touching the database."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

from pairing.event import ABSENCES, MAX_PLAYERS, MAX_ROUNDS, Outcome
from pairing.message import Message, Refusal, _
from tournaments.backups.tables import MARK, TABLES, TOURNAMENT, VERSION, Table
from tournaments.backups.values import cleaner

Row = dict[str, Any]

_PLACEHOLDER = re.compile(r"%%|%\((\w+)\)s")
_MOST_ROWS = {"entrant": MAX_PLAYERS, "round": MAX_ROUNDS, "bar": 200_000, "stagelink": 1000}
_BYES = {Outcome.PAIRING_BYE, *ABSENCES}


class Backup(NamedTuple):
    tournament: Row
    tables: dict[str, list[Row]]


class Damaged(Refusal):
    def __init__(self, cause: Message) -> None:
        super().__init__(_("This backup is damaged, and nothing was restored. %(cause)s", cause=cause))


def read(data: str | bytes) -> Backup:
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        cause = _(
            "Its JSON breaks off at line %(line)s, column %(column)s.", line=error.lineno, column=error.colno
        )
        raise Damaged(cause) from None
    except (ValueError, RecursionError):
        raise Damaged(_("It cannot be read as JSON.")) from None
    match document:
        case {"roundwise_backup": int(version)} if version > VERSION:
            raise Refusal(_("This backup was made by a newer Roundwise. Upgrade to restore it."))
        case {"roundwise_backup": 1, "tournament": dict(settings), "tables": dict(tables)}:
            pass
        case dict() if MARK in document:
            raise Damaged(_("Its version, its tournament or its tables are missing."))
        case _:
            raise Refusal(_("This JSON file is not a Roundwise backup."))
    if differing := tables.keys() ^ {table.name for table in TABLES}:
        raise Damaged(_("Table %(table)s is missing or unknown.", table=_shown(min(differing))))
    [tournament] = _rows(TOURNAMENT, {"columns": list(settings), "rows": [list(settings.values())]})
    backup = Backup(tournament, {table.name: _rows(table, tables[table.name]) for table in TABLES})
    _check_ids(backup)
    _check_rounds(backup)
    _check_log(backup)
    return backup


def _shown(value: object) -> str:
    return json.dumps(value if isinstance(value, str | int | float | None) else "…")[:40]


def _rows(table: Table, stored: object) -> list[Row]:
    fields = table.fields
    match stored:
        case {"columns": list(names), "rows": list(rows)} if sorted(map(str, names)) == sorted(fields):
            pass
        case _:
            raise Damaged(_("Table %(table)s does not have the right columns.", table=table.name))
    if len(rows) > (limit := _MOST_ROWS.get(table.name, 10**6)):
        raise Damaged(_("Table %(table)s has more than %(limit)s rows.", table=table.name, limit=limit))
    cleaners = [cleaner(fields[name]) for name in names]
    cleaned = []
    for number, values in enumerate(rows, 1):
        if type(values) is not list or len(values) != len(names):
            raise Damaged(_("Row %(row)s of table %(table)s is incomplete.", row=number, table=table.name))
        row = {}
        for name, clean, value in zip(names, cleaners, values, strict=True):
            try:
                row[name] = clean(value)
            except ValueError:
                raise Damaged(
                    _(
                        "In row %(row)s of table %(table)s, %(column)s cannot be %(value)s.",
                        row=number,
                        table=table.name,
                        column=name,
                        value=_shown(value),
                    )
                ) from None
        cleaned.append(row)
    return cleaned


def _check_ids(backup: Backup) -> None:
    """Rows point only to rows of the same file."""
    ids: dict[object, set[int | None]] = {}
    for table in TABLES:
        rows = backup.tables[table.name]
        ids[table.model] = {row["id"] for row in rows}
        if len(ids[table.model]) < len(rows):
            raise Damaged(_("Two rows of table %(table)s have the same id.", table=table.name))
        for name, field in table.fields.items():
            if field.related_model and {row[name] for row in rows} - ids[field.related_model] - {None}:
                raise Damaged(
                    _(
                        "In table %(table)s, %(column)s names a row that is missing.",
                        table=table.name,
                        column=name,
                    )
                )


def _check_rounds(backup: Backup) -> None:
    rounds = sorted(backup.tables["round"], key=lambda row: row["number"])
    if [row["number"] for row in rounds] != list(range(1, len(rounds) + 1)):
        raise Damaged(_("A round is missing or repeated."))
    if not all(row["published_at"] for row in rounds[:-1]):
        raise Damaged(_("A round before the latest is a draft."))
    numbers = {row["id"]: row["number"] for row in rounds}
    seated = defaultdict(list)
    for seat in backup.tables["seat"]:
        seated[seat["match"]].append(seat)
    for match in backup.tables["match"]:
        seats = seated[match["id"]]
        if any(seat["round"] != match["round"] for seat in seats) or not _is_match(match, seats):
            raise Damaged(
                _(
                    "Board %(board)s of round %(round)s is neither a game nor a bye.",
                    board=match["board"] or "–",
                    round=numbers[match["round"]],
                )
            )


def _is_match(match: Row, seats: list[Row]) -> bool:
    if match["board"] is None:
        return len(seats) == 1 and seats[0]["outcome"] in _BYES
    colours = sorted(seat["colour"] for seat in seats)
    return colours in (["b", "w"], ["", ""]) and not any(seat["outcome"] in _BYES for seat in seats)


def _check_log(backup: Backup) -> None:
    """Each entry is from the past, and its sentence can be filled in."""
    for number, entry in enumerate(backup.tables["logentry"], 1):
        names = [name for name in _PLACEHOLDER.findall(entry["template"]) if name]
        if (
            entry["revision"] > backup.tournament["revision"]
            or "%" in _PLACEHOLDER.sub("", entry["template"])
            or not entry["values"].keys() >= set(names)
            or len(names) > 4 * len(set(names))
        ):
            raise Damaged(_("Entry %(number)s of the log cannot be read.", number=number))
