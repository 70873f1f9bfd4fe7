"""The bracket for everyone: as a page, as JSON and on paper."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext

from pairing.elimination import as_json
from pairing.elimination.slots import MAX_ENTRANTS, MIN_ENTRANTS
from pairing.event import POINT
from tournaments.brackets import markup, sheets
from tournaments.brackets.play import plan_of, preview
from tournaments.brackets.scene import Card, Scene, draft_of, scene_of
from tournaments.formats import Whereabouts, format_of
from tournaments.formats.elimination import whereabouts
from tournaments.printing.paper import PAPERS
from tournaments.snapshot import Snapshot
from tournaments.views.documents.pdf import public_pdf, staff_pdf
from tournaments.views.public.live import public_json, public_page


def _scene(snapshot: Snapshot) -> Scene | None:
    if format_of(snapshot.tournament).has_rounds:
        raise Http404
    return scene_of(snapshot)


def frame(scene: Scene, match_url: str = "") -> dict[str, Any]:
    """What bracket/frame.html needs."""
    ready = scene.state.ready
    current = scene.round_of[(ready[0].match if ready else scene.bracket.decider).key]
    return {"scene": scene, "tree": markup.tree(scene, match_url), "current_round": current.key}


@public_page("bracket/public.html")
def page(snapshot: Snapshot) -> dict[str, Any]:
    if (scene := _scene(snapshot)) is None:
        return {"tab": "bracket"}
    found = whereabouts(scene)
    words = gettext("Next: %(stage)s, against %(opponent)s"), gettext("Table %(table)s")

    def told(where: Whereabouts) -> str:
        due = words[0] % {"stage": where.stage, "opponent": where.opponent} if where.opponent else ""
        table = words[1] % {"table": where.table} if where.table else ""
        return " · ".join(filter(None, (due, table, where.note)))

    people = sorted(scene.people, key=lambda person: person.name.casefold())
    choices = markup.options((person, told(found[person.id])) for person in people)
    return {"tab": "bracket", "choices": choices, **frame(scene)}


@public_json()
def data(snapshot: Snapshot) -> dict[str, Any]:
    """The engine's JSON for this bracket, with the entrants and how each match stands."""
    tournament = snapshot.tournament
    about = {"format": tournament.format, "revision": tournament.revision}
    if (scene := _scene(snapshot)) is None:
        return {**about, "started": False, "champion": None, "slots": [], "matches": [], "entrants": []}
    wiring: dict[str, Any] = as_json(scene.bracket)
    for match, card in zip(wiring["matches"], scene.cards(), strict=True):
        match |= _standing(card)
    entrants = [
        {
            "id": person.id,
            "seed": seed,
            "name": person.name,
            "withdrawn": seed in scene.state.departed,
            "place": [place.first, place.last] if (place := scene.place_of.get(seed)) else None,
        }
        for seed, person in enumerate(scene.people, 1)
    ]
    champion = scene.champion.id if scene.champion else None
    return {**about, "started": True, "champion": champion, **wiring, "entrants": entrants}


def _standing(card: Card) -> dict[str, Any]:
    result = card.meeting.result
    return {
        "round_name": card.stage,
        "best_of": card.best_of,
        "status": card.status,
        "table": card.table,
        "entrants": [line.person.id if line.person else None for line in card.lines],
        "winner": next((line.person.id for line in card.lines if line.person and line.won), None),
        "score": [points / POINT for points in result.score] if result and result.score else None,
        "walkover": bool(result and result.walkover),
    }


def _sheets(snapshot: Snapshot, paper: str, blank: str = "", entrants: str = "") -> dict[str, Any]:
    """Staff can also print a bracket that has not started, or a blank one for any number of entrants."""
    scene, tournament, is_blank = _scene(snapshot), snapshot.tournament, blank not in ("", "0")
    context: dict[str, Any] = {"title": gettext("Bracket")}
    if entrants or (scene is None and snapshot.staff):
        count = len(snapshot.expected)
        if entrants:
            count = int(entrants) if entrants.isdecimal() and len(entrants) < 9 else 0
        if not MIN_ENTRANTS <= count <= MAX_ENTRANTS:
            limits = {"least": MIN_ENTRANTS, "most": MAX_ENTRANTS}
            return {**context, "summary": gettext("A bracket takes %(least)s to %(most)s entrants.") % limits}
        scene = Scene(preview(tournament, plan_of(tournament), count), ()) if entrants else draft_of(snapshot)
        context["draft"] = not (entrants or is_blank)
    if scene is None:
        return {**context, "summary": gettext("The bracket has not been drawn yet.")}
    scene = scene.blank() if is_blank else scene
    layout = sheets.lay_out(scene.bracket, PAPERS[paper])
    return {
        **context,
        "scene": scene,
        "summary": scene.summary,
        "layout": layout,
        "pages": sheets.pages(scene, layout),
    }


pdf = public_pdf("print/bracket.html", options=("paper", "blank"))(_sheets)
staff_sheets = staff_pdf("print/bracket.html", options=("paper", "blank", "entrants"))(_sheets)
