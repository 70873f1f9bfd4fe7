"""Sheets about the whole event: its entrants, the poster and certificates."""

from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import Http404
from django.utils.translation import gettext

from pairing.message import Refusal, _
from pairing.names import spoken
from pairing.order import alphabetical
from tournaments.formats import format_of
from tournaments.printing import cells
from tournaments.snapshot import Snapshot

PODIUM = 3


def entrants(snapshot: Snapshot) -> dict[str, Any]:
    """Strongest first."""
    return _entrants(snapshot, gettext("Entrants"), check_in=False)


def check_in(snapshot: Snapshot) -> dict[str, Any]:
    """By name, with a box to tick."""
    return _entrants(snapshot, gettext("Check-in list"), check_in=True)


def _entrants(snapshot: Snapshot, title: str, *, check_in: bool) -> dict[str, Any]:
    """Any sheet may end up on a wall, so not even the staff's has birth dates or contacts."""
    people = sorted(snapshot.entrants, key=lambda p: alphabetical(p.name)) if check_in else snapshot.entrants
    columns = {
        gettext("Rating"): [cells.rating(person) for person in people],
        gettext("Fed."): [person.federation for person in people],
        gettext("FIDE ID"): [person.fide_id for person in people],
    }
    columns = {label: column for label, column in columns.items() if any(column)}
    figures = cells.tabbed(columns.values()) or [""] * len(people)
    withdrawn = gettext("%(name)s (withdrawn)")
    names = [p.name if check_in else cells.titled(p) for p in people]
    rows = [
        (
            ("☑" if person.present else "☐") if check_in else str(person.number),
            withdrawn % {"name": name} if person.withdrawn_from else name,
            person.club,
            text,
        )
        for person, name, text in zip(people, names, figures, strict=True)
    ]
    return {
        "title": title,
        "check_in": check_in,
        "rows": rows,
        "clubs": any(person.club for person in people),
        "labels": "\t".join(columns),
        "figures_width": 4 * len(columns) + (3 if any(person.fide_id for person in people) else 0),
    }


def poster(snapshot: Snapshot) -> dict[str, Any]:
    has_rounds = format_of(snapshot.tournament).has_rounds
    return {
        "title": gettext("Find your board") if has_rounds else gettext("Find your match"),
        "on_this_network": settings.LAN and not settings.PUBLIC_URL,
    }


def certificates(snapshot: Snapshot, top: str = str(PODIUM)) -> dict[str, Any]:
    """One page for each of the first `top` places, or for "all". All who share a place get one."""
    tournament = snapshot.tournament
    if not (top == "all" or (top.isdecimal() and len(top) < 5 and int(top))):
        raise Http404
    places = format_of(tournament).places(snapshot) if tournament.finished else ()
    if not places:
        raise Refusal(_("Certificates need the final places. Finish the event first."))
    return {
        "title": gettext("Certificates"),
        "day": tournament.end_date or tournament.start_date,
        "winners": [
            (spoken(place.person.name), ordinal(place.first), place.last > place.first)
            for place in places
            if top == "all" or place.first <= int(top)
        ],
    }
