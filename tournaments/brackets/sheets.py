"""The drawn bracket on paper. Lengths are in millimetres and type sizes in points.

WeasyPrint's time goes by the element, and it reverses right-to-left names in SVG. So each page is one SVG
with all the rules, under as few pieces of HTML text as will do.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from django.utils.translation import gettext

from pairing.elimination.bracket import Bracket, Match
from pairing.elimination.geometry import HEADING, Drawing, draw, page_numbers, paginate
from pairing.elimination.state import Status
from pairing.elimination.wiring import Role, Side
from tournaments.brackets.scene import Card, Scene
from tournaments.printing.paper import Paper

SMALLEST_TYPE = 7
POINT = 25.4 / 72
MARGINS = 24, 53  # across and down, with the heading
LEAST_COLUMN, LEAST_ROW = 34, 12
AMPLE_COLUMN, AMPLE_ROW = 48, 17  # enough to write in at ease
ONWARD = 11  # beside the last column, for "to 45, p. 3"


class Layout(NamedTuple):
    landscape: bool
    width: int
    height: int
    pages: list[Drawing]
    is_cut: bool = False  # into parts, with labels that lead from one to the next

    def cell(self, page: Drawing) -> tuple[float, float]:
        column, row = (self.width - ONWARD * self.is_cut) / page.width, self.height / page.height
        return min(column, self.width / 2.5), min(row, self.width / 6.5)

    @property
    def comfort(self) -> float:
        return min(min(column / AMPLE_COLUMN, row / AMPLE_ROW) for column, row in map(self.cell, self.pages))


def lay_out(bracket: Bracket, paper: Paper) -> Layout:
    """On one page, or else a page for each side, or else weighing the pages against the room to write."""
    whole, uncut, cut = draw(bracket), [], []
    for landscape in (False, True):
        across, down = (paper.height, paper.width) if landscape else (paper.width, paper.height)
        width, height = int(across - MARGINS[0]), int(down - MARGINS[1])
        if whole.fits(width // LEAST_COLUMN, height / LEAST_ROW):
            uncut.append(Layout(landscape, width, height, [whole]))
        for column, row in product((LEAST_COLUMN, AMPLE_COLUMN - 6), (LEAST_ROW, AMPLE_ROW - 3)):
            parts = paginate(bracket, (width - ONWARD) // column, height / row)
            cut.append(Layout(landscape, width, height, parts, is_cut=True))
    if uncut:
        return max(uncut, key=lambda layout: layout.comfort)
    whole_sides = [each for each in cut if sum(len(page.links) for page in each.pages) == len(whole.links)]
    return min(whole_sides or cut, key=lambda layout: len(layout.pages) / min(layout.comfort, 1) ** 2)


class Text(NamedTuple):
    kind: str  # a class in print/bracket.html
    style: str
    words: str


def _ems(text: str) -> float:
    """About how wide a name is in bold. The style sheet cuts off whatever still does not fit."""

    def width(letter: str) -> float:
        if letter in " ,.'-ijlrtfIJ":
            return 0.35
        if letter in "mwMWжмшщыюЖМШЩЫЮ" or east_asian_width(letter) in "WF":
            return 1
        return 0 if combining(letter) else 0.72 if letter.isupper() else 0.62

    return sum(map(width, text))


class Page:
    def __init__(
        self, layout: Layout, number: int, scene: Scene, cards: Mapping[str, Card], page_of: Mapping[str, int]
    ) -> None:
        drawing = layout.pages[number - 1]
        self.number, self.bracket, self.page_of = number, scene.bracket, page_of
        self.column, self.row = layout.cell(drawing)
        self.gap = min(self.column * 0.11, 8)
        self.box = self.column - self.gap + self.gap / drawing.width
        self.column = self.box + self.gap
        self.caption = max(3.3, self.row * 0.2)
        self.line = min((self.row - self.caption) * 0.46, self.box / 4.5)
        self.size = max(SMALLEST_TYPE, min(self.line * 2, self.box / 4.4, 16))
        self.small = max(SMALLEST_TYPE, min(self.size * 0.7, self.caption * 1.9))
        # A small bracket stands in the middle of its page, a little above the centre.
        self.left = 0 if layout.is_cut else (layout.width - drawing.width * self.column + self.gap) / 2
        self.top = (layout.height - drawing.height * self.row) / 4
        self.is_cut = layout.is_cut
        self.linked = {link.source.key for link in drawing.links}
        self.has_final = page_of[scene.bracket.decider.key] == number
        self.sides = {
            column.round.side is Side.LOSERS and scene.bracket.rules.double for column in drawing.columns
        }
        self.texts: list[Text] = []
        self._boxes: list[str] = []
        self._rules: list[str] = []
        self._wires: list[str] = []
        self._loser_to, self._paged = gettext("loser to %(match)s"), gettext("%(label)s, p. %(page)s")

        for column in drawing.columns:
            x, foot = self._x(column.x), self._y(column.y + HEADING) - 0.8
            title = scene.title(column.round)
            size = max(SMALLEST_TYPE, min(self.size, 12, self.box / POINT / _ems(title)))
            self._write("round", x, foot - 4.6, self.box, 4.6, size, title)
            self._wires.append(f"M{x:.2f} {foot:.2f}h{self.box:.2f}")
            for match, y in column.boxes:
                self._match(cards[match.key], x, self._y(y) + self.caption)
        for link in drawing.links:
            end, middle = self._x(link.to_x), self.caption + self.line
            self._wires.append(
                f"M{self._x(link.x) + self.box:.2f} {self._y(link.y) + middle:.2f}"
                f"H{end - self.gap / 2:.2f}V{self._y(link.to_y) + middle:.2f}H{end:.2f}"
            )

    @property
    def paths(self) -> dict[str, str]:
        return {"boxes": "".join(self._boxes), "rules": "".join(self._rules), "wires": "".join(self._wires)}

    @property
    def part(self) -> str:
        """Which side of a double elimination this is, if it is only one."""
        if not self.bracket.rules.double or len(self.sides) > 1:
            return ""
        return gettext("Losers’ side") if True in self.sides else gettext("Winners’ side")

    def _x(self, column: int) -> float:
        return self.left + column * self.column

    def _y(self, row: float) -> float:
        return self.top + row * self.row

    def _write(
        self, kind: str, x: float, y: float, width: float, line: float, size: float, words: str
    ) -> None:
        place = f"left:{x:.2f}mm;top:{y:.2f}mm;width:{width:.1f}mm"
        self.texts.append(Text(kind, f"{place};line-height:{line:.2f}mm;font-size:{size:.1f}pt", words))

    def _located(self, label: str, match: Match) -> str:
        page = self.page_of[match.key]
        return label if page == self.number else self._paged % {"label": label, "page": page}

    def _match(self, card: Card, x: float, y: float) -> None:
        match, line, box = card.match, self.line, self.box
        score, inset = max(5, self.size * 0.62), self.size / 8
        self._boxes.append(f"M{x:.2f} {y:.2f}h{box:.2f}v{2 * line:.2f}h{-box:.2f}z")
        self._rules.append(f"M{x:.2f} {y + line:.2f}h{box:.2f}M{x + box - score:.2f} {y:.2f}v{2 * line:.2f}")
        above = y - self.caption - 0.3
        self._write("number", x, above, box / 4, self.caption, self.small + 1, str(match.number))
        if card.meeting.status is Status.UNNEEDED:
            self._write("note", x, above, box, self.caption, self.small, gettext("not needed"))
        elif card.loser_to and match.side is Side.WINNERS:
            label = self._located(self._loser_to % {"match": card.loser_to.number}, card.loser_to)
            self._write("note", x, above, box, self.caption, self.small, label)
        for side in (0, 1):
            self._entrant(card, side, x + inset, y + side * line, box - score - inset - 0.5)
        if any(marks := [each.mark.replace("✓", "") for each in card.lines]):
            size = max(SMALLEST_TYPE, min(self.size, score / POINT / max(map(_ems, marks))))
            self._write("score", x + box - score - 2, y, score + 4, line, size, "\n".join(marks))
        onward = None if match.key in self.linked else self.bracket.after(match, Role.WINNER)
        if onward and not self.is_cut:
            label = gettext("winner to %(match)s") % {"match": onward.number}
            self._write("note", x, above, box, self.caption, self.small, label)
        elif onward:
            self._wires.append(f"M{x + box:.2f} {y + line:.2f}h{ONWARD}m-1.5 -.8l1.5 .8l-1.5 .8")
            label = gettext("to %(match)s") % {"match": onward.number}
            page = gettext("p. %(page)s") % {"page": self.page_of[onward.key]}
            self._write(
                "onward", x + box + 0.7, y + line - 3.8, ONWARD + 2, 3.8, SMALLEST_TYPE, f"{label}\n{page}"
            )

    def _entrant(self, card: Card, side: int, x: float, y: float, width: float) -> None:
        line, source = card.lines[side], card.match.between[side]
        if isinstance(source, int):
            indent = len(str(self.bracket.entrants)) * 0.58 * self.small * POINT
            self._write("note", x, y, indent, self.line, self.small, str(source))
            x, width = x + indent + 1, width - indent - 1
        elif line.is_bye:
            self._write("awaited", x, y, width, self.line, SMALLEST_TYPE, line.text)
        elif line.person is None and (source.role is Role.LOSER or source.key not in self.linked):
            # Where a connector says who comes, the line stays free to write on.
            label = self._located(line.text, self.bracket.matches[source.key])
            self._write("awaited", x, y, width, min(self.line, 3.6), SMALLEST_TYPE, label)
        if line.person:
            kind, fitting = "won" if line.won else "", width / POINT / max(_ems(line.text), 1)
            if fitting >= SMALLEST_TYPE * 0.95 or self.line < 5.3:
                size = max(SMALLEST_TYPE, min(self.size, fitting))
                self._write(f"name {kind}", x, y, width, self.line, size, line.text)
            else:
                size = max(SMALLEST_TYPE, min(self.size, self.line / 2.3 / POINT, fitting * 1.6))
                self._write(f"long {kind}", x, y, width, self.line / 2, size, line.text)


def pages(scene: Scene, layout: Layout) -> list[Page]:
    cards = {card.match.key: card for card in scene.cards()}
    page_of = page_numbers(layout.pages)
    return [Page(layout, number, scene, cards, page_of) for number in range(1, len(layout.pages) + 1)]
