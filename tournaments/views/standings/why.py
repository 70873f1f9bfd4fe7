"""Why this opponent, and why this colour: for a player, and as the arbiter's checklist."""

from functools import lru_cache
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render

from pairing.event import Pair, System
from pairing.message import Refusal, _
from pairing.round_robin import why_board
from pairing.swiss.explain import RoundExplained
from pairing.swiss.history import player_states
from tournaments import snapshot as snapshots
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Board, RoundState, Snapshot
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.public.live import public_page
from tournaments.views.standings import checklist as checklist_rows


def _pair(board: Board) -> Pair:
    return Pair(board.white.number, board.black.number)


def _is_accelerated(snapshot: Snapshot, round_number: int) -> bool:
    return any(any(person.virtual_points[round_number - 1 : round_number]) for person in snapshot.entrants)


@lru_cache(maxsize=4)
def _explained(state: RoundState) -> RoundExplained:
    """It pairs the round afresh, so all of a round's boards share one."""
    by_hand = [_pair(board) for board in state.boards if board.by_hand]
    return RoundExplained(state.snapshot.event, state.number, state.draw, by_hand)


def context_for(snapshot: Snapshot, number: int, board: int) -> dict[str, Any]:
    state = snapshot.round(number)
    found = state and state.board(board)
    if not (state and found):
        raise Http404
    context = {"tab": "rounds", "round": number, "board": found}
    if not format_of(snapshot.tournament).pairs_freely:
        return context | {"by_table": why_board(snapshot.event, number, _pair(found))}
    why, words = _explained(state).board(_pair(found)), checklist_rows.Words()
    return context | {
        "why": why,
        "is_dutch": snapshot.system is System.DUTCH,
        "sides": [(found.white, words.facts(why.white)), (found.black, words.facts(why.black))],
        "accelerated": _is_accelerated(snapshot, number),
    }


page = public_page("standings/why.html")(context_for)


@staff_view()
def checklist(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    """Of any round that is paired, drafts included, and of the next one."""
    snapshot = snapshots.load(tournament, staff=True)
    if not format_of(tournament).pairs_freely:
        raise Refusal(_("Only a Swiss has a pairing checklist."))
    last = max(len(snapshot.rounds), min(len(snapshot.rounds) + 1, snapshot.round_count))
    if not 1 <= number <= last:
        raise Http404
    state = snapshot.round(number)
    players = _explained(state).states if state else player_states(snapshot.event)
    boards = [(board, _explained(state).board(_pair(board))) for board in state.boards] if state else []
    context = {
        "tournament": tournament,
        "tab": "desk",
        "round": number,
        "rounds": range(1, last + 1),
        "state": state,
        "rows": checklist_rows.rows(snapshot, state, players),
        "absent": [snapshot.by_number(player.number) for player in players if not player.present],
        "reasons": checklist_rows.reasons(boards),
        "departures": [board.number for board, why in boards if not why.by_the_rules],
        "provisional": not all(earlier.is_decided for earlier in snapshot.rounds[: number - 1]),
        "accelerated": _is_accelerated(snapshot, number),
    }
    return render(request, "standings/checklist.html", context)
