"""A round's life: ready to pair, draft, published, and the end of the event."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from pairing.event import MAX_ROUNDS
from pairing.swiss import NoLegalPairing
from tournaments import seating, snapshot
from tournaments.actions import rounds as actions
from tournaments.actions import tournaments as lifecycle
from tournaments.actions.change import AlreadyDone
from tournaments.formats import format_of
from tournaments.formats.offers import offers
from tournaments.formats.rounds import RoundByRound
from tournaments.models import Role, Tournament
from tournaments.navigation import desk_url
from tournaments.results import Result, written
from tournaments.snapshot import RoundState, Snapshot
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import back, done, refused


def round_url(tournament: Tournament, number: int) -> str:
    return f"{tournament.manage_url}rounds/{number}/"


def round_context(request: StaffRequest, now: Snapshot, number: int) -> dict[str, Any]:
    """What every page of a round needs. A helper knows of no draft."""
    shown = now.rounds if request.role.runs_event else now.published
    coming = request.role.runs_event and not now.tournament.finished and len(shown) < now.round_count
    drafting = bool(shown) and shown[-1].is_draft
    return {
        "tournament": now.tournament,
        "tab": "desk",
        "format": format_of(now.tournament),
        "snapshot": now,
        "number": number,
        "here": round_url(now.tournament, number),
        "numbers": range(1, len(shown) + (coming and not drafting) + 1),
        "state": shown[number - 1] if 0 < number <= len(shown) else None,
        "runs_it": request.role.runs_event and not now.tournament.finished,
    }


def paired_by_rounds(tournament: Tournament) -> RoundByRound:
    format = format_of(tournament)
    if not isinstance(format, RoundByRound):
        raise Http404
    return format


@staff_view(Role.HELPER)
def current(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if not format_of(tournament).has_rounds:
        return redirect(desk_url(tournament))
    now = snapshot.load(tournament, staff=True)
    state = now.latest if request.role.runs_event and now.latest and now.latest.is_draft else now.current
    return redirect(round_url(tournament, state.number if state else 1))


@staff_view(Role.HELPER)
def round_page(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    format, now = paired_by_rounds(tournament), snapshot.load(tournament, staff=True)
    context = round_context(request, now, number)
    state: RoundState | None = context["state"]
    runs_it = context["runs_it"]
    if state is None and number != 1 and number not in context["numbers"]:
        if not 0 < number <= MAX_ROUNDS:
            raise Http404
        return redirect(f"{tournament.manage_url}rounds/")  # such as after an undo
    if runs_it and number >= len(now.rounds):
        context["danger"] = format.danger(now.event)
    if state is None:
        return render(request, "arbiter/ready.html", context | _ready(now, number))
    if runs_it and number == len(now.rounds) and format.bye_scores and (state.is_draft or state.missing):
        context["waiting"] = state.waiting
    if state.is_draft:
        return render(request, "arbiter/draft.html", context | _draft(format, state))
    context["is_last"] = number >= now.round_count
    context["published"] = len(now.published)
    context["words"] = _desk_words()
    return render(request, "arbiter/results.html", context)


def _desk_words() -> dict[str, object]:
    """What the desk's script says."""
    return {
        "results": {code: written(code) or gettext("no result") for code in Result.values},
        "missing": gettext("Only the %(count)s missing"),
        "adjourned": gettext("Only the %(count)s adjourned"),
        "complete": gettext("All results are in"),
        "saved": gettext("Saved. Board %(board)s: %(result)s"),
        "changed": gettext("Saved. Board %(board)s: %(result)s, was %(old)s"),
        "noBoard": gettext("There is no board %(board)s"),
        "choose": gettext("Choose a board first."),
        "unsaved": gettext("Not saved: board %(boards)s."),
        "offline": gettext("The server cannot be reached. Keep this page open, and it will keep trying."),
        "reload": gettext("The server turned it down. Reload the page and enter it again."),
        "keep": gettext("Keep theirs"),
        "replace": gettext("Change it to %(result)s"),
        "close": gettext("Close"),
    }


def _ready(now: Snapshot, number: int) -> dict[str, Any]:
    playing = [player for player in now.event.players if number not in player.absences]
    first = offers(len(now.expected), now.tournament) if number == 1 else []
    return {
        "obstacle": actions.obstacle(now, number),
        "playing": len(playing),
        "away": len(now.entrants) - len(playing),
        "offers": first,
        "no_shows": now.latest.no_shows if now.latest else [],
        "unchecked": _not_checked_in(now) if number == 1 else 0,
    }


def _not_checked_in(now: Snapshot) -> int:
    """How many would be paired without having checked in, once check-in has been used at all."""
    absent = sum(not person.present for person in now.expected)
    return absent if absent < len(now.expected) else 0


def _draft(format: RoundByRound, state: RoundState) -> dict[str, Any]:
    now, draft = state.snapshot, seating.Seating.of(state)
    latest = now.tournament.log.order_by("-revision").values_list("kind", flat=True).first()
    previous = now.round(state.number - 1)
    scores = state.scores_before
    return {
        "rows": [(board, scores[board.white.id], scores[board.black.id]) for board in state.boards],
        "breaches": seating.breaches(state, format, draft),
        "difference": None if latest == "pair" else seating.difference(state, format, draft),
        "by_hand": any(board.by_hand for board in state.boards),
        "no_shows": previous.no_shows if previous else [],
    }


@staff_view()
@require_POST
def pair(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    ways = {
        "again": actions.pair_draft_again,
        "breaches": actions.pair_round_with_breaches,
        "hand": actions.start_round_by_hand,
    }
    way, url = request.POST.get("way", ""), round_url(tournament, number)
    try:
        ways.get(way, actions.pair_round)(tournament, number, by=request.actor)
    except NoLegalPairing as refusal:
        if way == "again":
            return refused(request, refusal, url)
        # The round's own page explains the dead end, and offers the ways out.
    except AlreadyDone:
        pass
    else:
        if way == "again":
            done(request)
    return redirect(f"{url}hand/" if way == "hand" else url)


@staff_view()
@require_POST
def publish(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    actions.publish_round(tournament, number, by=request.actor, layout=request.POST.get("layout"))
    return redirect(round_url(tournament, number))


@staff_view()
@require_POST
def unpair(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    actions.unpair_round(tournament, number, by=request.actor, layout=request.POST.get("layout"))
    done(request)
    return redirect(round_url(tournament, number))


@staff_view()
@require_POST
def finish(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    lifecycle.finish(tournament, by=request.actor)
    done(request)
    return redirect(f"{tournament.manage_url}standings/")


@staff_view()
@require_POST
def reopen(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    lifecycle.reopen(tournament, by=request.actor)
    return back(request, tournament.manage_url)
