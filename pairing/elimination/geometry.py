"""Where each match is drawn, on screen, on paper and as text.

Lengths are in cells: a match fills one column and one row, and each medium chooses the cell's size.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from pairing.elimination.bracket import Bracket, Match, Round
from pairing.elimination.wiring import Feed, Role, Side

HEADING = 0.5  # the height of a round's name


class Box(NamedTuple):
    match: Match
    y: float


class Column(NamedTuple):
    round: Round
    x: int
    y: float  # of its heading
    boxes: tuple[Box, ...]


class Link(NamedTuple):
    """A connector from the cell of a match to the cell where its winner plays next."""

    source: Match
    x: int
    y: float
    to_x: int
    to_y: float


class Drawing(NamedTuple):
    columns: tuple[Column, ...]
    links: tuple[Link, ...]

    @property
    def width(self) -> int:
        return max(column.x for column in self.columns) + 1

    @property
    def height(self) -> float:
        return max(column.boxes[-1].y for column in self.columns) + 1

    def fits(self, width: int, height: float) -> bool:
        return self.width <= width and self.height <= height

    def above(self, other: "Drawing") -> "Drawing":
        down = self.height
        columns = (
            column._replace(y=column.y + down, boxes=tuple(Box(m, y + down) for m, y in column.boxes))
            for column in other.columns
        )
        links = (link._replace(y=link.y + down, to_y=link.to_y + down) for link in other.links)
        return Drawing((*self.columns, *columns), (*self.links, *links))


def draw(bracket: Bracket) -> Drawing:
    """The whole bracket: the winners' side and the finals, above the losers' side."""
    upper, *lower = (_lay_out(bracket, rounds, rounds[-1].matches) for rounds in _sides(bracket))
    return upper.above(lower[0]) if lower else upper


def paginate(bracket: Bracket, width: int, height: float) -> list[Drawing]:
    """The bracket on pages of that many cells, cut between rounds and between whole branches."""
    if width < 1 or height < 4:
        raise ValueError("A page must have room for a final and the match for third place.")
    pages: list[Drawing] = []
    for rounds in _sides(bracket):
        for part in _parts(bracket, rounds, width, height):
            if pages and pages[-1].height + part.height <= height:
                pages[-1] = pages[-1].above(part)
            else:
                pages.append(part)
    return pages


def page_numbers(pages: Sequence[Drawing]) -> dict[str, int]:
    """The page of each match, for continuation labels."""
    return {
        box.match.key: number
        for number, page in enumerate(pages, 1)
        for column in page.columns
        for box in column.boxes
    }


def _sides(bracket: Bracket) -> list[list[Round]]:
    upper = [round for round in bracket.rounds if round.side is not Side.LOSERS]
    lower = [round for round in bracket.rounds if round.side is Side.LOSERS]
    return [upper, lower] if lower and bracket.rules.double else [upper]


def _parts(bracket: Bracket, rounds: list[Round], width: int, height: float) -> list[Drawing]:
    """Cut one side into the fewest runs of rounds, about equally long, whose branches each fit a page."""
    for runs in count(1):
        cuts = [-(-len(rounds) * run // runs) for run in range(runs + 1)]
        parts = [part for a, b in pairwise(cuts) for part in _pack(bracket, rounds[a:b], height)]
        if all(part.fits(width, height) for part in parts):
            break
    return parts


def _pack(bracket: Bracket, rounds: list[Round], height: float) -> Iterator[Drawing]:
    """Those rounds, with as many whole branches to a drawing as its height allows."""
    inside = {match.key: match for round in rounds for match in round.matches}

    def rows(match: Match) -> int:
        return sum(map(rows, _feeders(match, inside))) or 1

    fed = {feeder.key for match in inside.values() for feeder in _feeders(match, inside)}
    roots: list[Match] = []
    used = HEADING
    for root in sorted((match for match in inside.values() if match.key not in fed), key=_top_down):
        if roots and used + rows(root) > height:
            yield _lay_out(bracket, rounds, roots)
            roots, used = [], HEADING
        roots.append(root)
        used += rows(root)
    yield _lay_out(bracket, rounds, roots)


def _top_down(match: Match) -> float:
    """How far down its side a match is, comparable between rounds."""
    halvings = (match.round + 1) // 2 if match.side is Side.LOSERS else match.round
    return (int(match.key.partition(".")[2]) - 0.5) * (1 << halvings)


def _feeders(match: Match, inside: dict[str, Match]) -> list[Match]:
    feeds = (source for source in match.between if isinstance(source, Feed))
    return [inside[feed.key] for feed in feeds if feed.role is Role.WINNER and feed.key in inside]


def _lay_out(bracket: Bracket, rounds: Sequence[Round], roots: Sequence[Match]) -> Drawing:
    """The branches that end in these matches. Each has rows of its own, so nothing can cross or overlap."""
    inside = {match.key: match for round in rounds for match in round.matches}
    x = {match.key: index for index, round in enumerate(rounds) for match in round.matches}
    y: dict[str, float] = {}
    links: list[Link] = []
    free_rows = count(HEADING)

    def place(match: Match) -> float:
        feeders = _feeders(match, inside)
        row = y[match.key] = sum(map(place, feeders)) / len(feeders) if feeders else next(free_rows)
        links.extend(Link(feeder, x[feeder.key], y[feeder.key], x[match.key], row) for feeder in feeders)
        return row

    for root in roots:
        place(root)
    columns = [
        Column(round, index, 0, boxes)
        for index, round in enumerate(rounds)
        if (boxes := tuple(Box(match, y[match.key]) for match in round.matches if match.key in y))
    ]
    if (third := bracket.third_place) and (final := bracket.decider.key) in y:
        top = y[final] + 1 + HEADING
        columns.append(Column(bracket.rounds[-2], x[final], top, (Box(third, top + HEADING),)))
    return Drawing(tuple(columns), tuple(links))
