"""The parts that the JSON documents share."""

from collections.abc import Iterable
from typing import Any

from pairing.event import POINT
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Person, Snapshot
from tournaments.views.public.progress import progress

Object = dict[str, Any]


def number(points: int) -> float:
    return points / POINT if points % POINT else points // POINT


def heading(tournament: Tournament) -> Object:
    return {
        "name": tournament.name,
        "url": tournament.get_absolute_url(),
        "format": tournament.format,
        "city": tournament.city or None,
        "start_date": tournament.start_date,
        "end_date": tournament.end_date,
        "time_zone": tournament.time_zone,
        "revision": tournament.revision,
    }


def about(snapshot: Snapshot) -> Object:
    return {"tournament": heading(snapshot.tournament), "progress": progress(snapshot)._asdict()}


def player(person: Person) -> Object:
    return {
        "id": person.id,
        "number": person.number,
        "name": person.name,
        "title": person.title or None,
        "rating": person.rating or None,
    }


def due(snapshot: Snapshot, people: Iterable[Person]) -> list[Object]:
    """Each person with where they are due now."""
    found = format_of(snapshot.tournament).whereabouts(snapshot)

    def now(person: Person) -> Object | None:
        if (place := found.get(person.id)) is None:
            return None
        return {
            "stage": place.stage,
            "table": place.table,
            "colour": place.colour and place.colour.name.lower(),
            "opponent": place.opponent or None,
            "note": place.note or None,
            "changed_at": place.changed_at,
        }

    return [{**player(person), "now": now(person)} for person in people]
