"""An entrant's card, on screen and on paper."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import Http404

from tournaments.snapshot import Snapshot
from tournaments.standings.card import Card
from tournaments.views.documents.pdf import public_pdf
from tournaments.views.public.live import public_page
from tournaments.views.standings.asked import ROUND, query, sheet_for


def card_for(snapshot: Snapshot, id: int, **asked: str) -> Card:
    if id not in snapshot.by_id:
        raise Http404
    return Card(sheet_for(snapshot, **asked), snapshot.by_id[id])


def _context(snapshot: Snapshot, id: int, **asked: str) -> dict[str, Any]:
    card = card_for(snapshot, id, **asked)
    return {
        "tab": "players",
        "title": card.person.name,
        "card": card,
        "person": card.person,
        "sheet": card.sheet,
        "nth": ordinal(card.line.first) if card.line else "",
        "query": query(card.sheet.after_round),
    }


page = public_page("standings/card.html", options=ROUND)(_context)
pdf = public_pdf("print/card.html", options=ROUND)(_context)
