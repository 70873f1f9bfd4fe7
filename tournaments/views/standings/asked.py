"""Which standings an address asks for."""

from urllib.parse import urlencode

from django.http import Http404
from django.utils.translation import gettext

from pairing.message import Refusal
from tournaments import ranking
from tournaments.formats import format_of
from tournaments.snapshot import Snapshot
from tournaments.standings.categories import Category
from tournaments.standings.sheet import Sheet

ROUND = ("round",)
ROUND_AND_CATEGORY = (*ROUND, *Category._fields)


def sheet_for(snapshot: Snapshot, round: str = "", **category: str) -> Sheet:
    if round and not (round.isdecimal() and len(round) <= 2 and int(round)):
        raise Http404(gettext("A round is a number from 1 upwards."))
    try:
        return Sheet(snapshot, int(round) if round else None, Category(**category))
    except Refusal as refusal:
        raise Http404(refusal.message.render(gettext)) from refusal


def query(after_round: int | None, category: Category | None = None) -> str:
    """What follows a path, to ask for these standings."""
    values = {"round": after_round, **(category._asdict() if category else {})}
    text = urlencode({name: value for name, value in values.items() if value})
    return text and f"?{text}"


def round_links(sheet: Sheet) -> list[tuple[int, str, bool]]:
    """Each round with standings, its query, and whether it is the one shown. The latest follows the event."""
    if not format_of(sheet.snapshot.tournament).has_rounds:
        return []
    latest = ranking.rounds_counted(sheet.snapshot)
    return [
        (number, query(number if number < latest else None, sheet.category), number == sheet.rounds)
        for number in range(1, latest + 1)
    ]
