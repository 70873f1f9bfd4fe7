"""A round on paper: by board, by name, as result slips, and all three in one pack."""

from collections.abc import Callable
from typing import Any

from django.http import Http404
from django.utils import formats, timezone
from django.utils.translation import gettext

from pairing.order import alphabetical
from pairing.points import with_halves
from tournaments import results
from tournaments.models import Tournament
from tournaments.printing import cells
from tournaments.snapshot import Board, RoundState, Snapshot

Context = dict[str, Any]

SMALL_FIELD = 28  # up to this many names fit one page in large type


def by_board(snapshot: Snapshot, number: int) -> Context:
    return _round(snapshot, number, gettext("Round %(round)s pairings"), _boards)


def by_name(snapshot: Snapshot, number: int) -> Context:
    return _round(snapshot, number, gettext("Round %(round)s by name"), _names)


def slips(snapshot: Snapshot, number: int) -> Context:
    return _round(snapshot, number, gettext("Round %(round)s result slips"), _slips)


def pack(snapshot: Snapshot, number: int) -> Context:
    return _round(snapshot, number, gettext("Round %(round)s"), _boards, _names, _slips)


def _round(snapshot: Snapshot, number: int, title: str, *parts: Callable[[RoundState], Context]) -> Context:
    if (state := snapshot.round(number)) is None:
        raise Http404
    changes = [board.changed_at for board in state.boards if board.changed_at]
    return {
        "title": title % {"round": number},
        "round": number,
        "draft": state.is_draft,
        "starts": start_time(snapshot.tournament, number),
        "changed": timezone.localtime(max(changes)) if changes else None,
        "large": len(snapshot.entrants) <= SMALL_FIELD,
        "sheets": [part(state) for part in parts],
    }


def start_time(tournament: Tournament, number: int) -> str:
    day, time = tournament.start_of(number)
    return f"{formats.date_format(day, 'D j M Y')} {time}".strip() if day else ""


def _number(board: Board) -> str:
    return f"{board.number}*" if board.changed_at else str(board.number)


def _boards(state: RoundState) -> Context:
    entrants = state.snapshot.entrants
    rated = any(person.rating for person in entrants)
    columns = [[cells.rating(person) for person in entrants]] if rated else []
    columns.append([with_halves(state.scores_before[person.id]) for person in entrants])
    shown = {
        person.id: (cells.titled(person), figures)
        for person, figures in zip(entrants, cells.tabbed(columns), strict=True)
    }
    return {
        "template": "print/round/boards.html",
        "rated": rated,
        "rows": [(_number(b), *shown[b.white.id], b.written, *shown[b.black.id]) for b in state.boards],
        "idle": [(*shown[person.id], results.bye_name(outcome)) for person, outcome in state.sitting_out],
    }


def _names(state: RoundState) -> Context:
    white, black = gettext("White"), gettext("Black")
    rows = [(person.name, "–", why) for person, why in state.reasons_unpaired()]
    for board, number in zip(state.boards, cells.aligned([_number(b) for b in state.boards]), strict=True):
        rows.append((board.white.name, f"{number}\t{white}", board.black.name))
        rows.append((board.black.name, f"{number}\t{black}", board.white.name))
    return {"template": "print/round/names.html", "rows": sorted(rows, key=lambda row: alphabetical(row[0]))}


def _slips(state: RoundState) -> Context:
    each = [(str(b.number), cells.titled(b.white), cells.titled(b.black)) for b in state.boards]
    return {"template": "print/round/slips.html", "rows": [each[n : n + 2] for n in range(0, len(each), 2)]}
