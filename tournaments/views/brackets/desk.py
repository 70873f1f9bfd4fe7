"""Running a bracket: the matches being played, the queue, and each match's own page."""

from datetime import datetime
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from pairing import names
from pairing.elimination import changes
from pairing.elimination.result import DOUBLE_NO_SHOW, LOWER, UPPER, Result, from_score, read_points
from pairing.elimination.state import Meeting, Status
from pairing.message import Refusal, _
from tournaments import snapshot
from tournaments.actions import bracket_results
from tournaments.actions.bracket_results import AffectsLaterMatches, stamp
from tournaments.brackets.scene import Card, Scene, scene_of
from tournaments.formats import format_of
from tournaments.forms.brackets import TableForm
from tournaments.forms.common import checked
from tournaments.models import Role, Tournament
from tournaments.navigation import desk_url
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import is_htmx, is_up_to_date
from tournaments.views.brackets.public import frame
from tournaments.views.brackets.setup import setup_page

MOST_CARDS = 18  # in one list; the search finds the others
RECENT = 5
DRAWN_AT_THE_DESK = 64  # a bracket with more matches has a page of its own

_RESULTS = {
    "upper": Result(UPPER),
    "lower": Result(LOWER),
    "upper-walkover": Result(UPPER, walkover=True),
    "lower-walkover": Result(LOWER, walkover=True),
    "neither": DOUBLE_NO_SHOW,
}


class Slip(NamedTuple):
    """A match with what its form needs."""

    card: Card
    url: str
    stamp: str
    called_at: datetime | None


class Pile(NamedTuple):
    slips: list[Slip]
    total: int

    @property
    def hidden(self) -> int:
        return self.total - len(self.slips)


def running(tournament: Tournament) -> Scene:
    if (scene := scene_of(snapshot.load(tournament, staff=True))) is None:
        raise Refusal(_("The bracket has not started yet."))
    return scene


def _pile(
    tournament: Tournament, scene: Scene, meetings: list[Meeting], most: int | None = MOST_CARDS
) -> Pile:
    calls, url = scene.play.calls, desk_url(tournament)
    slips = [
        Slip(
            card,
            f"{url}matches/{card.match.key}/",
            stamp(scene.play, card.meeting),
            calls[card.match.key].called_at if card.match.key in calls else None,
        )
        for card in scene.cards(meetings[:most])
    ]
    return Pile(slips, len(meetings))


def _found(scene: Scene, query: str) -> list[Meeting]:
    """The match with this number and the one at this table, or the matches of those with this name."""
    meetings = list(scene.state.meetings.values())
    if query.isdecimal():
        at_table = {key for key, call in scene.play.calls.items() if call.table == int(query)}
        return [m for m in meetings if m.match.number == int(query) or m.match.key in at_table]
    words = names.words(query)
    seeds = {
        seed
        for seed, person in enumerate(scene.people, 1)
        if all(word in names.likeness(person.name) for word in words)
    }
    theirs = [m for m in meetings if m.status in (Status.READY, Status.DECIDED) and seeds & set(m.between)]
    return sorted(theirs, key=lambda meeting: meeting.status is not Status.READY)


def _desk(request: StaffRequest, tournament: Tournament, asked: QueryDict) -> HttpResponse:
    scene, query = running(tournament), asked.get("q", "").strip()[:100]
    play, meetings = scene.play, scene.state.meetings
    most = None if asked.get("all") else MOST_CARDS
    context: dict[str, Any] = {
        "tournament": tournament,
        "tab": "desk",
        "part": "desk",
        "scene": scene,
        "token": get_token(request),
        "query": query,
        "all": "1" if most is None else "",
        "url": desk_url(tournament),
        "may_call": request.role.runs_event,
        "can_call": next(play.free_tables(), None) is not None,
        "latest": tournament.log.defer("edits")
        .filter(revision=tournament.revision, kind__in=("result", "call"))
        .first(),
    }
    if query:
        context["found"] = _pile(tournament, scene, _found(scene, query), most)
    else:
        called = sorted(play.calls.values(), key=lambda call: call.table or 0)
        decided = sorted((bout for bout in play.bouts.values() if bout.winner), reverse=True)
        context |= {
            "called": _pile(tournament, scene, [meetings[call.key] for call in called], most),
            "queue": _pile(tournament, scene, play.queue(), most),
            "decided": _pile(tournament, scene, [meetings[bout.key] for bout in decided], RECENT),
        }
    if len(meetings) <= DRAWN_AT_THE_DESK:
        context |= frame(scene, f"{desk_url(tournament)}matches/")
    return render(request, "bracket/desk_body.html" if is_htmx(request) else "bracket/desk.html", context)


@require_safe
@staff_view(Role.HELPER)
def desk(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    format = format_of(tournament)
    if is_htmx(request) and is_up_to_date(request, tournament):
        return HttpResponse(status=204)
    if format.has_started(tournament) and not format.has_rounds:
        return _desk(request, tournament, request.GET)
    if "rev" in request.GET and is_htmx(request):  # it has been taken back to its seeding
        return HttpResponse(headers={"HX-Refresh": "true"})
    if format.has_rounds:
        return redirect(desk_url(tournament))
    if not request.role.runs_event:
        return render(request, "bracket/setup.html", {"tournament": tournament, "tab": "desk"})
    return setup_page(request, tournament)


@require_safe
@staff_view(Role.HELPER)
def drawing(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if is_htmx(request) and is_up_to_date(request, tournament):
        return HttpResponse(status=204)
    context = frame(running(tournament), f"{desk_url(tournament)}matches/")
    return render(
        request, "bracket/whole.html", {"tournament": tournament, "tab": "desk", "part": "whole", **context}
    )


def _answer(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """The desk, which says what was done last."""
    return _desk(request, tournament, request.POST) if is_htmx(request) else redirect(desk_url(tournament))


def _result(posted: QueryDict) -> Result | None:
    choice, typed = posted.get("result", ""), [posted.get(side, "").strip() for side in ("upper", "lower")]
    if choice == "none":
        return None
    chosen = _RESULTS.get(choice)
    if chosen and (chosen.walkover or not any(typed)):
        return chosen
    if not all(typed):
        raise Refusal(_("Type both scores, or leave both empty and choose the winner."))
    scored = from_score(read_points(typed[UPPER]), read_points(typed[LOWER]))
    if chosen and chosen.winner != scored.winner:
        raise Refusal(_("By the score, the other entrant won. Change the score, or leave it empty."))
    return scored


@staff_view(Role.HELPER)
def match(request: StaffRequest, tournament: Tournament, key: str) -> HttpResponse:
    if request.method != "POST":
        return _match_page(request, tournament, key)
    posted = request.POST
    result, may_undo = _result(posted), request.role.runs_event
    try:
        bracket_results.record_winner(
            tournament,
            key,
            result,
            by=request.actor,
            seen=posted.get("seen", ""),
            agreed=posted.getlist("agreed") if may_undo else (),
            keep_later="keep" in posted,
        )
    except AffectsLaterMatches as later:
        if not may_undo:
            raise Refusal(_("%(reason)s Ask an arbiter to correct it.", reason=later.message)) from None
        if is_htmx(request):
            raise
        return _review(request, tournament, key, result, later)
    return _answer(request, tournament)


def _match_page(request: StaffRequest, tournament: Tournament, key: str) -> HttpResponse:
    scene = running(tournament)
    if key not in scene.state.meetings:
        raise Http404
    meeting = scene.state.meetings[key]
    context = {
        "tournament": tournament,
        "tab": "desk",
        "slip": _pile(tournament, scene, [meeting]).slips[0],
        "is_forfeit": meeting.result is not None and key not in scene.play.bouts,
        "free_table": next(scene.play.free_tables(), ""),
    }
    return render(request, "bracket/match.html", context)


def review(
    request: StaffRequest, tournament: Tournament, later: AffectsLaterMatches, **context: object
) -> HttpResponse:
    """Show the matches that a change affects. Agreeing posts the same form again."""
    own = ("csrfmiddlewaretoken", "agreed", "keep")
    context |= {
        "tournament": tournament,
        "tab": "desk",
        "affected": running(tournament).cards(later.affected),
        "posted": [(name, value) for name, value in request.POST.items() if name not in own],
        "stamps": later.stamps,
    }
    return render(request, "bracket/review.html", context)


def _review(
    request: StaffRequest, tournament: Tournament, key: str, result: Result | None, later: AffectsLaterMatches
) -> HttpResponse:
    scene = running(tournament)
    kept = changes.record(scene.state, key, result, keep_later=True).state
    renamed = [kept.meetings[m.match.key] for m in later.affected if m.match.key in kept.results]
    return review(
        request, tournament, later, changed=scene.cards([kept.meetings[key]])[0], kept=scene.cards(renamed)
    )


@require_POST
@staff_view()
def call(request: StaffRequest, tournament: Tournament, key: str) -> HttpResponse:
    if "cancel" in request.POST:
        bracket_results.cancel_call(tournament, key, by=request.actor)
    else:
        table = checked(TableForm(request.POST))["table"]
        bracket_results.call(tournament, key, table, by=request.actor, seen=request.POST.get("seen", ""))
    return _answer(request, tournament)


@require_POST
@staff_view()
def call_next(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    bracket_results.call_next(tournament, by=request.actor)
    return _answer(request, tournament)
