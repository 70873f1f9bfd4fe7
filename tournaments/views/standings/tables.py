"""The standings and the crosstable, on screen and on paper."""

from typing import Any

from tournaments.snapshot import Snapshot
from tournaments.standings.categories import filters
from tournaments.standings.crosstable import Crosstable
from tournaments.views.documents import tables as on_paper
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


_STANDINGS, _CROSSTABLE = ("paper", *ROUND_AND_CATEGORY), ("paper", *ROUND)
standings_pdf = public_pdf("print/standings.html", options=_STANDINGS)(on_paper.standings)
staff_standings_pdf = staff_pdf("print/standings.html", options=_STANDINGS)(on_paper.standings)
crosstable_pdf = public_pdf("print/crosstable.html", options=_CROSSTABLE)(on_paper.crosstable)
staff_crosstable_pdf = staff_pdf("print/crosstable.html", options=_CROSSTABLE)(on_paper.crosstable)
