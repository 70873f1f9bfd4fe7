"""Entering and correcting results."""

from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext

from pairing.message import Refusal, _
from tournaments import ranking, results, snapshot
from tournaments.actions.change import AlreadyDone
from tournaments.actions.results import Conflict, record_result, result_at, seats_at
from tournaments.forms.rounds import Entry, ResultForm
from tournaments.models import Match, Role, Seat, Tournament
from tournaments.results import Result
from tournaments.snapshot import Board, RoundState
from tournaments.snapshot.rounds import layout_of
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done, is_htmx, is_up_to_date
from tournaments.views.arbiter.rounds import round_context, round_url

_OPEN = (Result.NONE, Result.ADJOURNED)


@staff_view(Role.HELPER)
def round_results(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """A post saves one result. Anything else asks for all of them, as the desk does every few seconds."""
    if request.method != "POST":
        return _all_results(request, tournament, number)
    form = ResultForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    entry: Entry = form.cleaned_data["entry"]
    if entry.seen not in (*_OPEN, entry.result) and (match := _settled(tournament, entry.match_id)):
        if not request.role.runs_event:
            raise Refusal(_("Only an arbiter can correct a result of an earlier round."))
        if not form.cleaned_data["confirmed"]:
            board_url = f"{round_url(tournament, match.round.number)}boards/{match.board}/"
            preview = f"{board_url}?{urlencode({'result': entry.result})}"
            return JsonResponse({"preview": preview}, status=409) if is_htmx(request) else redirect(preview)

    try:
        record_result(tournament, entry.match_id, entry.result, by=request.actor, replacing=entry.seen)
    except AlreadyDone:
        with suppress(Refusal):
            entry = entry._replace(result=Result(result_at(*seats_at(tournament, entry.match_id))))
    except Conflict as conflict:
        if not is_htmx(request):
            raise
        answer = {"conflict": conflict.message.render(gettext), "result": conflict.current}
        return JsonResponse(answer, status=409)
    if is_htmx(request):
        return JsonResponse({"result": entry.result})
    if request.role.runs_event:
        done(request)
    return redirect(round_url(tournament, number))


def _settled(tournament: Tournament, match_id: int) -> Match | None:
    """The match, if play has moved on to a later round."""
    current = snapshot.load(tournament, staff=True).current
    earlier = tournament.rounds.filter(number__lt=current.number if current else 0)
    return Match.objects.select_related("round").filter(id=match_id, round__in=earlier).first()


def _all_results(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    if is_up_to_date(request, tournament):
        return HttpResponse(status=204)
    published = tournament.rounds.exclude(published_at=None)
    seats = Seat.objects.filter(round__in=published.filter(number=number)).order_by(
        "match_id", "-colour", "id"
    )
    rows = seats.values_list("match_id", "outcome", "match__adjourned")
    matches = {match_id: list(sides) for match_id, sides in groupby(rows, itemgetter(0))}
    codes = {id: results.code(s[0][1], s[1][1], s[0][2]) for id, s in matches.items() if len(s) == 2}
    return JsonResponse(
        {
            "revision": tournament.revision,
            "layout": layout_of(matches),
            "rounds": published.count(),
            "results": codes,
        }
    )


@staff_view()
def no_shows(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    state = snapshot.load(tournament, staff=True).round(number)
    context = {"tournament": tournament, "no_shows": state.no_shows if state else []}
    return render(request, "arbiter/no_shows.html", context)


@staff_view(Role.HELPER)
def board_page(request: StaffRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """Every result that a board can have, with what the chosen one would do to the standings."""
    context = round_context(request, snapshot.load(tournament, staff=True), number)
    state: RoundState | None = context["state"]
    found = state.board(board) if state and not state.is_draft else None
    if state is None or found is None:
        raise Http404
    context |= {"board": found, "choices": Result.choices}
    if (wanted := request.GET.get("result")) in Result.values and wanted != found.result:
        context |= {"wanted": wanted, **_effect(state, found, Result(wanted))}
    return render(request, "arbiter/board.html", context)


def _effect(state: RoundState, board: Board, result: Result) -> dict[str, Any]:
    now = state.snapshot
    then = snapshot.read(now.tournament, staff=True)
    white, black = result.outcomes
    if trial := then.round(state.number):
        trial.seats[board.id] = [(board.white.id, "w", white.value), (board.black.id, "b", black.value)]
    before = {row.number: row for row in ranking.table(now).rows}
    moves = [
        (now.by_number(row.number), old, row)
        for row in ranking.table(then).rows
        if (old := before.get(row.number)) and (row.rank, row.points) != (old.rank, old.points)
    ]
    return {"moves": moves, "later_rounds": state is not now.latest}
