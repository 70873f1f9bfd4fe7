"""The standings and the crosstable, on screen and on paper."""

from typing import Any

from pairing.points import with_halves
from tournaments.snapshot import Snapshot
from tournaments.standings.categories import filters
from tournaments.standings.crosstable import Crosstable
from tournaments.views.documents.pdf import public_pdf, staff_pdf
from tournaments.views.public.live import public_page
from tournaments.views.standings import rows
from tournaments.views.standings.asked import ROUND, ROUND_AND_CATEGORY, query, round_links, sheet_for


@public_page("standings/standings.html", options=ROUND_AND_CATEGORY)
def standings(snapshot: Snapshot, **asked: str) -> dict[str, Any]:
    sheet = sheet_for(snapshot, **asked)
    return {
        "tab": "standings",
        "sheet": sheet,
        "rows": rows.standings_rows(sheet),
        "on_a_phone": rows.ON_A_PHONE,
        "rounds": round_links(sheet),
        "filters": filters(snapshot.entrants, sheet.category),
        "query": query(sheet.after_round, sheet.category),
    }


@public_page("standings/crosstable.html", options=ROUND)
def crosstable(snapshot: Snapshot, **asked: str) -> dict[str, Any]:
    table = Crosstable(sheet := sheet_for(snapshot, **asked))
    return {
        "tab": "crosstable",
        "sheet": sheet,
        "crosstable": table,
        "rows": rows.crosstable_rows(table),
        "rounds": round_links(sheet),
        "query": query(sheet.after_round),
    }


def _standings_on_paper(snapshot: Snapshot, **asked: str) -> dict[str, Any]:
    sheet = sheet_for(snapshot, **asked)
    lines = [
        (line, "" if line.points is None else with_halves(line.points) + sheet.mark(line), values)
        for line, values in zip(sheet.lines, sheet.shown(), strict=True)
    ]
    return {"title": sheet.title, "sheet": sheet, "lines": lines}


def _crosstable_on_paper(snapshot: Snapshot, **asked: str) -> dict[str, Any]:
    table = Crosstable(sheet := sheet_for(snapshot, **asked))
    cells = table.cells()
    width = max((len(text) for games in cells for text in games), default=1)

    def merged(texts: list[str]) -> str:
        """One cell in a fixed-width font, as each cell costs time. It may break only between rounds."""
        return " ".join(text.rjust(width).replace(" ", "\N{NO-BREAK SPACE}") for text in texts)

    lines = [
        (line, games if table.is_grid else merged(games), with_halves(line.points or 0) + sheet.mark(line))
        for line, games in zip(table.lines, cells, strict=True)
    ]
    return {
        "title": table.title,
        "sheet": sheet,
        "crosstable": table,
        "headings": merged([str(number) for number in table.headings]),
        "lines": [(*line, values) for line, values in zip(lines, sheet.shown(), strict=False)],
    }


standings_pdf = public_pdf("print/standings.html", options=ROUND_AND_CATEGORY)(_standings_on_paper)
staff_standings_pdf = staff_pdf("print/standings.html", options=ROUND_AND_CATEGORY)(_standings_on_paper)
crosstable_pdf = public_pdf("print/crosstable.html", options=ROUND)(_crosstable_on_paper)
staff_crosstable_pdf = staff_pdf("print/crosstable.html", options=ROUND)(_crosstable_on_paper)
