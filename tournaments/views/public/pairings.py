"""A round's pairings, by board."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.http import Http404
from django.utils.translation import gettext

from pairing.points import with_halves
from tournaments import results
from tournaments.formats import format_of
from tournaments.snapshot import Person, RoundState, Snapshot
from tournaments.views.public import cells, programs, progress
from tournaments.views.public.live import public_json, public_page


@public_page("public/round.html")
def page(snapshot: Snapshot, number: int | None = None) -> dict[str, Any]:
    """A round that is planned but not out has a page too, which fills in when it is published."""
    tournament, published = snapshot.tournament, len(snapshot.rounds)
    last = max(1, published if tournament.finished else snapshot.round_count, published)
    if not format_of(tournament).has_rounds or not (number is None or 1 <= number <= last):
        raise Http404
    current = snapshot.current.number if snapshot.current else 1
    number = number or current
    foreseen = dict(enumerate(format_of(tournament).foreseen(snapshot), published + 1))
    context = {"tab": "rounds", "number": number, "numbers": range(1, published + len(foreseen) + 1)}
    if (state := snapshot.round(number)) is None:
        pairs = foreseen[number].pairs if number in foreseen else ()
        return {
            **context,
            "waiting": progress.not_out_yet(tournament, number),
            "foreseen": [(snapshot.by_number(white), snapshot.by_number(black)) for white, black in pairs],
        }
    awaited = progress.progress(snapshot).awaited if number == published else None
    return {
        **context,
        "waiting": progress.not_out_yet(tournament, awaited) if awaited else "",
        "superseded_by": current if number < current else None,
        "starts": progress.starts(tournament, number),
        "republished": progress.republished_notice(state),
        "boards": cells.joined(_boards(state)),
        "unpaired": cells.joined(_unpaired(state)),
        "published": True,
    }


def _boards(state: RoundState) -> Iterator[str]:
    home, scores = state.snapshot.tournament.get_absolute_url(), state.scores_before
    points = {score: with_halves(score) for score in set(scores.values())}
    written = {code: escape(results.written(code)) for code in {board.result for board in state.boards}}
    changed = gettext("Changed %(time)s")

    def side(person: Person) -> str:
        rating = f'<td class="n wide-only">{person.rating or ""}</td>'
        score = f'<td class="n">{points[scores[person.id]]}</td>'
        return f"<td>{cells.linked_name(home, person)}</td>{rating}{score}"

    for board in state.boards:
        why = f'<a href="{home}rounds/{state.number}/boards/{board.number}/">{board.number}</a>'
        result = written[board.result]
        if board.changed_at and board.missing:
            when = escape(changed % {"time": progress.clock(board.changed_at)})
            result = f'<span class="tag tag-warning">{when}</span>'
        game = f'{side(board.white)}<td class="c">{result}</td>{side(board.black)}'
        yield f'<tr><th scope="row">{why}</th>{game}</tr>'


def _unpaired(state: RoundState) -> Iterator[str]:
    home = state.snapshot.tournament.get_absolute_url()
    names = {outcome: escape(results.bye_name(outcome)) for outcome in {o for _, o in state.unpaired}}
    for person, outcome in state.sitting_out:
        yield f'<tr><th scope="row">{cells.linked_name(home, person)}</th><td>{names[outcome]}</td></tr>'


@public_json()
def data(snapshot: Snapshot, number: int | None = None) -> dict[str, Any]:
    state = snapshot.current if number is None else snapshot.round(number)
    if state is None:
        raise Http404

    def player(person: Person) -> programs.Object:
        return {**programs.player(person), "points": programs.number(state.scores_before[person.id])}

    return {
        "tournament": programs.heading(snapshot.tournament),
        "round": state.number,
        "starts": snapshot.tournament.scheduled(state.number) or None,
        "published_at": state.published_at,
        "boards": [
            {
                "board": board.number,
                "white": player(board.white),
                "black": player(board.black),
                "result": board.written or None,
                "outcomes": None if board.missing or board.adjourned else list(board.result),
                "changed_at": board.changed_at,
            }
            for board in state.boards
        ],
        "unpaired": [
            {**player(person), "reason": outcome.name.lower()} for person, outcome in state.sitting_out
        ],
    }
