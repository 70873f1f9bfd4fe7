"""The standings and the crosstable on paper, where the number of cells decides the time taken."""

from typing import Any

from django.utils.translation import gettext

from pairing.points import with_halves
from tournaments.printing import cells
from tournaments.printing.paper import PAPERS
from tournaments.snapshot import Snapshot
from tournaments.standings.crosstable import Crosstable
from tournaments.standings.sheet import Sheet
from tournaments.views.standings.asked import sheet_for

# In CSS pixels. What a table has beside its figures matches the widths in its template.
MM = 96 / 25.4
MARGINS = 24 * MM
STANDINGS_TYPE, STANDINGS_BESIDE = 12, 92 * MM
CLUB = 34 * MM
CROSSTABLE_TYPE, CROSSTABLE_BESIDE = 11, 70 * MM
CROSSTABLE_TIEBREAKS = 2


def standings(snapshot: Snapshot, paper: str, **asked: str) -> dict[str, Any]:
    sheet = sheet_for(snapshot, **asked)
    beside = MARGINS + STANDINGS_BESIDE + CLUB * sheet.has_clubs
    values = cells.figures(_tiebreaks(sheet), em=STANDINGS_TYPE, room=PAPERS[paper].height * MM - beside)
    lines = [
        (line.place, cells.titled(p := line.person), p.club or p.federation, cells.rating(p), points, text)
        for line, points, text in zip(sheet.lines, _points(sheet), _rows(values, sheet), strict=True)
    ]
    return {
        "title": sheet.title,
        "sheet": sheet,
        "lines": lines,
        "values": values,
        "em": STANDINGS_TYPE,
        "is_wide": values and beside + values.width > PAPERS[paper].width * MM,
    }


def crosstable(snapshot: Snapshot, paper: str, **asked: str) -> dict[str, Any]:
    table = Crosstable(sheet := sheet_for(snapshot, **asked))
    context = {"title": table.title, "sheet": sheet, "crosstable": table, "em": CROSSTABLE_TYPE}
    if not table.lines:
        return context
    upright, sideways = (length * MM - MARGINS - CROSSTABLE_BESIDE for length in PAPERS[paper][1:])

    after = _tiebreaks(sheet)[:CROSSTABLE_TIEBREAKS]
    if table.has_shared_places:
        after.append((gettext("Place"), [line.place for line in table.lines]))
    values = cells.figures(after, em=CROSSTABLE_TYPE, room=sideways)
    taken: float = values.width if values else 0

    # A grid has a cell for each game, and is small. A list of rounds shares one cell with the rating.
    results = table.cells()
    before = [(gettext("Rtg"), [cells.rating(line.person) for line in table.lines])] * sheet.has_ratings
    if not table.is_grid:
        before += [(str(number), [row[number - 1] for row in results]) for number in table.headings]
    games = cells.figures(before, em=CROSSTABLE_TYPE, room=sideways - taken)
    taken += (games.width if games else 0) + table.is_grid * len(table.lines) * 8 * MM
    if games and taken > upright:
        games = games.spread(sideways - taken - 15 * MM)  # names come first

    lines = zip(
        [cells.titled(line.person) for line in table.lines],
        _rows(games, sheet),
        results if table.is_grid else [()] * len(results),
        _points(sheet),
        _rows(values, sheet),
        strict=True,
    )
    return context | {"lines": list(lines), "games": games, "values": values, "is_wide": taken > upright}


def _points(sheet: Sheet) -> list[str]:
    return cells.aligned(
        ["" if line.points is None else with_halves(line.points) + sheet.mark(line) for line in sheet.lines]
    )


def _tiebreaks(sheet: Sheet) -> list[tuple[str, list[str]]]:
    shown = sheet.shown()
    return [(column.code, [row[index] for row in shown]) for index, column in enumerate(sheet.columns)]


def _rows(figures: cells.Figures | None, sheet: Sheet) -> list[str]:
    return figures.rows if figures else [""] * len(sheet.lines)
