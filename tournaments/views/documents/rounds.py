"""A round on paper: by board, by name, as result slips, and all three in one pack."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import Http404
from django.utils import formats, timezone
from django.utils.translation import gettext

from pairing.event import Outcome
from pairing.order import alphabetical
from pairing.points import with_halves
from tournaments import results
from tournaments.printing import cells
from tournaments.snapshot import Board, Person, RoundState, Snapshot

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
        "starts": start_time(snapshot.tournament.scheduled(number)),
        "changed": timezone.localtime(max(changes)) if changes else None,
        "large": len(snapshot.entrants) <= SMALL_FIELD,
        "sheets": [part(state) for part in parts],
    }


def start_time(scheduled: str) -> str:
    """An entry of the schedule, for people."""
    day, _, time = scheduled.partition(" ")
    return f"{formats.date_format(date.fromisoformat(day), 'D j M Y')} {time}".strip() if day else ""


def _number(board: Board) -> str:
    return f"{board.number}*" if board.changed_at else str(board.number)


def _idle(state: RoundState) -> list[tuple[Person, str]]:
    """Everyone without an opponent, and why in words."""
    words = {outcome: results.bye_name(outcome) for outcome in Outcome}
    withdrawn = gettext("Withdrawn")
    return [
        (person, withdrawn if _has_left(person, outcome, state) else words[outcome])
        for person, outcome in state.unpaired
    ]


def _has_left(person: Person, outcome: Outcome, state: RoundState) -> bool:
    return outcome is Outcome.ZERO_BYE and person.withdrawn_in(state.number)


def _boards(state: RoundState) -> Context:
    entrants = state.snapshot.entrants
    rated = any(person.rating for person in entrants)
    columns = [[cells.rating(person) for person in entrants]] if rated else []
    columns.append([with_halves(state.scores_before[person.id]) for person in entrants])
    shown = {
        person.id: (cells.titled(person), figures)
        for person, figures in zip(entrants, cells.tabbed(columns), strict=True)
    }
    left = {person.id for person, outcome in state.unpaired if _has_left(person, outcome, state)}
    return {
        "template": "print/round/boards.html",
        "rated": rated,
        "rows": [(_number(b), *shown[b.white.id], b.written, *shown[b.black.id]) for b in state.boards],
        "idle": [(*shown[person.id], why) for person, why in _idle(state) if person.id not in left],
    }


def _names(state: RoundState) -> Context:
    white, black = gettext("White"), gettext("Black")
    rows = [(person.name, "–", why) for person, why in _idle(state)]
    for board, number in zip(state.boards, cells.aligned([_number(b) for b in state.boards]), strict=True):
        rows.append((board.white.name, f"{number}\t{white}", board.black.name))
        rows.append((board.black.name, f"{number}\t{black}", board.white.name))
    return {"template": "print/round/names.html", "rows": sorted(rows, key=lambda row: alphabetical(row[0]))}


def _slips(state: RoundState) -> Context:
    each = [(str(b.number), cells.titled(b.white), cells.titled(b.black)) for b in state.boards]
    return {"template": "print/round/slips.html", "rows": [each[n : n + 2] for n in range(0, len(each), 2)]}
