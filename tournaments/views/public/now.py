"""The page behind the QR code: what is happening, and where each player is due."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from tournaments.formats import Place, Whereabouts, format_of
from tournaments.snapshot import Snapshot
from tournaments.views.public import progress as schedule
from tournaments.views.public.live import as_json, public_json, public_page
from tournaments.views.public.programs import about, due

PODIUM = 3


@public_page("public/now.html")
def page(snapshot: Snapshot) -> dict[str, Any]:
    tournament, progress = snapshot.tournament, schedule.progress(snapshot)
    places = format_of(tournament).places(snapshot) if tournament.finished else []
    coming = schedule.next_round(snapshot) if progress.rounds is not None else None
    shared = {
        "starts": schedule.starts(tournament, progress.round) if progress.round else "",
        "next": schedule.not_out_yet(tournament, coming) if coming else "",
        "republished": schedule.republished_notice(snapshot.current) if snapshot.current else "",
    }
    # Everyone's card goes to every phone, so that one cached page serves all and searching needs no signal.
    cards = {**shared, "byRounds": progress.rounds is not None, "awaited": bool(progress.awaited)}
    return {
        **shared,
        "tab": "now",
        "progress": progress,
        "awaited_starts": schedule.starts(tournament, progress.awaited) if progress.awaited else "",
        "played": (progress.games or 0) - (progress.missing or 0),
        "entrants": len(snapshot.entrants),
        "podium": [(place.label, place.person) for place in places if place.first <= PODIUM][:12],
        "cards": as_json({**cards, "players": _players(snapshot, places)}).replace("<", r"\u003c"),
    }


def _players(snapshot: Snapshot, places: Sequence[Place]) -> list[list[object]]:
    """Lists, not objects, for their size. static/js/follow.js names the items."""
    found = format_of(snapshot.tournament).whereabouts(snapshot)
    nowhere = Whereabouts("")
    final = gettext("Final place: %(place)s")
    for place in places:
        found[place.person.id] = Whereabouts(final % {"place": place.label})
    changed = gettext("This pairing changed at %(time)s.")
    namesakes = Counter(person.name for person in snapshot.entrants)
    players: list[list[object]] = []
    for person in snapshot.entrants:
        stage, table, colour, opponent, note, changed_at = found.get(person.id, nowhere)[:6]
        apart = ""
        if namesakes[person.name] > 1:
            apart = " · ".join(
                filter(None, (person.club, gettext("no. %(number)s") % {"number": person.number}))
            )
        notice = changed % {"time": schedule.clock(changed_at)} if changed_at else ""
        players.append([person.id, person.name, opponent, table, colour, note, stage, notice, apart])
    return players


@public_json()
def data(snapshot: Snapshot) -> dict[str, Any]:
    return {**about(snapshot), "players": due(snapshot, snapshot.entrants)}
