"""What the Swiss rules know of each player, in words, and the long tables of the checklist."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from pairing.event import Colour
from pairing.points import with_halves
from pairing.swiss.explain import Explanation, Reason
from pairing.swiss.history import Float, PlayerState, Strength, in_rank_order
from tournaments.snapshot import Board, RoundState, Snapshot
from tournaments.standings.card import signed
from tournaments.views.public import cells


class Facts(NamedTuple):
    score: str
    colours: str
    balance: str
    due: str
    last_float: str
    float_before_last: str
    bye: str


class Words:
    """Translated once for a whole table."""

    def __init__(self) -> None:
        self.letters = {
            Colour.WHITE: pgettext("White, in a run of colours", "W"),
            Colour.BLACK: pgettext("Black, in a run of colours", "B"),
        }
        self.colours = {Colour.WHITE: gettext("White"), Colour.BLACK: gettext("Black")}
        self.due = {
            Strength.MILD: gettext("%(colour)s, mildly"),
            Strength.STRONG: gettext("%(colour)s, strongly"),
            Strength.ABSOLUTE: gettext("%(colour)s, absolutely"),
        }
        self.floats = {Float.NONE: "–", Float.DOWN: gettext("down"), Float.UP: gettext("up")}
        self.bye = {True: gettext("yes"), False: gettext("no")}

    def facts(self, player: PlayerState) -> Facts:
        colour, strength, difference = player.preference[:3]
        return Facts(
            with_halves(player.score),
            "".join([self.letters[each] for each in player.colours]) or "–",
            signed(difference),
            self.due[strength] % {"colour": self.colours[colour]} if colour else "–",
            self.floats[player.last_float],
            self.floats[player.float_before_last],
            self.bye[player.may_have_bye],
        )


def rows(snapshot: Snapshot, state: RoundState | None, players: Sequence[PlayerState]) -> SafeString:
    """Those to be paired, by rank, with a <tbody> for each score group."""
    words, seats = Words(), {}
    for board in state.boards if state else ():
        for person, other, colour in (
            (board.white, board.black, Colour.WHITE),
            (board.black, board.white, Colour.BLACK),
        ):
            seats[person.number] = (
                f'<td class="n"><a href="#board-{board.number}">{board.number}</a></td>'
                f'<td>{words.colours[colour]}</td><td class="n">{other.number}</td>'
            )
    bye, unseated = state and state.draw.bye, gettext("Not seated")
    html = []
    ranked = in_rank_order(players)
    for _score, group in groupby(ranked, key=lambda player: player.score):
        html.append("<tbody>")
        for player in group:
            name = cells.name(snapshot.by_number(player.number).name)
            html.append(f'<tr><td class="n">{player.number}</td><th scope="row">{name}</th>')
            html += [f"<td>{escape(fact)}</td>" for fact in words.facts(player)]
            if state:
                idle = gettext("Bye") if player.number == bye else unseated
                html.append(seats.get(player.number) or f'<td colspan="3">{escape(idle)}</td>')
            html.append(f"<td>{' '.join(map(str, player.opponents))}</td></tr>\n")
        html.append("</tbody>")
    return SafeString("".join(html))


def reasons(boards: Sequence[tuple[Board, Explanation]]) -> SafeString:
    return SafeString(
        "\n".join(
            f'<tr id="board-{board.number}"><td class="n">{board.number}</td>'
            f'<th scope="row">{cells.name(board.white.name)} – {cells.name(board.black.name)}</th>'
            f"<td>{_said(*why.opponent)}</td><td>{_said(why.colour)}</td></tr>"
            for board, why in boards
        )
    )


def _said(*reasons: Reason) -> str:
    return " ".join(
        escape(message.render(gettext)) + (f" <small>({article})</small>" if article else "")
        for message, article in reasons
    )
