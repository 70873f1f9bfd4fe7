"""The projector's view. static/js/screen.js fits it to the display and turns its pages."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.utils.translation import gettext

from pairing.event import Colour
from pairing.points import with_halves
from tournaments import qr, ranking
from tournaments.address import is_shared
from tournaments.formats import format_of
from tournaments.snapshot import Snapshot
from tournaments.views.public import cells, programs
from tournaments.views.public import progress as schedule
from tournaments.views.public.live import public_json, public_page
from tournaments.views.public.players import by_name


def _choices(snapshot: Snapshot) -> dict[str, str]:
    if format_of(snapshot.tournament).has_rounds:
        return {"pairings": gettext("Pairings"), "standings": gettext("Standings")}
    return {"bracket": gettext("Bracket"), "pairings": gettext("Matches"), "standings": gettext("Places")}


def _showing(snapshot: Snapshot, progress: schedule.Progress, asked: str) -> str:
    """Left alone, the screen follows the event: players, then pairings during a round and standings after."""
    choices = _choices(snapshot)
    if progress.state == "coming":
        return "players"
    if asked in choices:
        return asked
    return "bracket" if "bracket" in choices else "pairings" if progress.missing else "standings"


@public_page("public/screen.html", options=("show",), with_address=True)
def page(snapshot: Snapshot, address: str, show: str = "") -> dict[str, Any]:
    tournament, progress = snapshot.tournament, schedule.progress(snapshot)
    showing = _showing(snapshot, progress, show)
    context = {
        "address": address,
        "qr": qr.svg(address),
        "reachable": is_shared(),
        "choices": _choices(snapshot),
        "asked": show,
        "showing": showing,
        "progress": progress,
        "notice": schedule.not_out_yet(tournament, progress.awaited) if progress.awaited else "",
    }
    if showing == "bracket":
        return context
    if showing == "pairings" and snapshot.current and progress.missing:
        context["notice"] = schedule.republished_notice(snapshot.current)
        context["starts"] = schedule.starts(tournament, snapshot.current.number)
    rows = {"players": _players, "pairings": _pairings, "standings": _standings}[showing]
    return {**context, "rows": cells.joined(rows(snapshot))}


def _players(snapshot: Snapshot) -> Iterator[str]:
    for person in by_name(snapshot):
        if person.withdrawn_from is None:
            yield f'<tr><th scope="row">{cells.name(person.name)}</th></tr>'


def _pairings(snapshot: Snapshot) -> Iterator[str]:
    format = format_of(snapshot.tournament)
    found = format.whereabouts(snapshot)
    round_number = snapshot.current.number if snapshot.current else 0
    names = {Colour.WHITE: gettext("White"), Colour.BLACK: gettext("Black")}
    colours = {
        c: f'<td><i class="piece piece-{c.value}"></i> {escape(name)}</td>' for c, name in names.items()
    }
    changed = f' <span class="tag tag-warning">{escape(gettext("changed"))}</span>'
    for person in by_name(snapshot):
        place = found.get(person.id)
        if place is None or (not place.opponent and person.withdrawn_in(round_number)):
            continue
        if place.opponent:
            how = colours[place.colour] if place.colour else f"<td>{escape(place.stage)}</td>"
            table = f'<td class="table-number">{place.table or ""}</td>'
            rest = f"{table}{how}<td>{cells.name(place.opponent)}</td>"
        else:
            rest = f'<td class="table-number">–</td><td colspan="2">{escape(place.note or place.stage)}</td>'
        name = cells.name(person.name) + (changed if place.changed_at else "")
        yield f'<tr><th scope="row">{name}</th>{rest}</tr>'


def _standings(snapshot: Snapshot) -> Iterator[str]:
    format = format_of(snapshot.tournament)
    points = _points(snapshot)
    for place in format.places(snapshot):
        score = f'<td class="table-number">{with_halves(points[place.person.number])}</td>' if points else ""
        name = cells.name(place.person.name)
        yield f'<tr><td class="n">{place.label}</td><th scope="row">{name}</th>{score}</tr>'


def _points(snapshot: Snapshot) -> dict[int, int]:
    """By pairing number. A bracket has none."""
    return {row.number: row.points for row in ranking.table(snapshot).rows} if snapshot.rounds else {}


@public_json(options=("show",))
def data(snapshot: Snapshot, show: str = "") -> dict[str, Any]:
    showing = _showing(snapshot, schedule.progress(snapshot), show)
    if showing == "standings":
        points = {number: programs.number(score) for number, score in _points(snapshot).items()}
        players = [
            {**programs.player(place.person), "place": place.first, "points": points.get(place.person.number)}
            for place in format_of(snapshot.tournament).places(snapshot)
        ]
    else:
        players = programs.due(snapshot, by_name(snapshot))
    return {**programs.about(snapshot), "showing": showing, "players": players}
