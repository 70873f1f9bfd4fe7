"""The sheets that suit a tournament, for the "Print and export" page."""

from typing import NamedTuple

from django.utils.translation import gettext

from tournaments import address
from tournaments.formats import format_of
from tournaments.models import Tournament


class Sheet(NamedTuple):
    label: str
    path: str  # below manage/print/
    note: str = ""
    for_the_wall: bool = True  # worth offering on A3


class Menu(NamedTuple):
    has_rounds: bool
    is_shared: bool  # whether a phone can follow the QR code
    latest: int  # the number of the latest round, or 0
    is_draft: bool
    earlier: range
    groups: dict[str, list[Sheet]]


def menu(tournament: Tournament) -> Menu:
    format = format_of(tournament)
    latest = tournament.rounds.order_by("number").last()
    number = latest.number if latest else 0
    groups = {
        gettext("This round, one at a time"): _round(number) if number else [],
        gettext("Results"): [sheet for page in format.pages for sheet in _results(page)],
        gettext("Before the start"): [
            Sheet(gettext("QR poster"), "poster.pdf", gettext("Leads phones to the live page")),
            Sheet(gettext("Entrants"), "players.pdf", gettext("Strongest first")),
            Sheet(gettext("Check-in list"), "check-in.pdf", gettext("By name, with a box to tick"), False),
            Sheet(gettext("Settings"), "settings.pdf", gettext("Rules, points and tie-breaks"), False),
        ],
    }
    if tournament.finished:
        groups[gettext("Certificates")] = [
            Sheet(gettext("First three places"), "certificates.pdf", for_the_wall=False),
            Sheet(gettext("First ten places"), "certificates.pdf?top=10", for_the_wall=False),
            Sheet(gettext("Everyone"), "certificates.pdf?top=all", for_the_wall=False),
        ]
    is_draft = latest is not None and latest.published_at is None
    offered = {heading: sheets for heading, sheets in groups.items() if sheets}
    return Menu(format.has_rounds, address.is_shared(), number, is_draft, range(1, number), offered)


def _round(number: int) -> list[Sheet]:
    return [
        Sheet(gettext("Pairings by board"), f"rounds/{number}.pdf", gettext("With the results so far")),
        Sheet(gettext("Pairings by name"), f"rounds/{number}/names.pdf", gettext("Quickest for players")),
        Sheet(gettext("Result slips"), f"rounds/{number}/slips.pdf", gettext("Ten to a page"), False),
    ]


def _results(page: str) -> list[Sheet]:
    """The sheets that go with a public page."""
    return {
        "bracket": [
            Sheet(gettext("Bracket"), "bracket.pdf", gettext("With names and the results so far")),
            Sheet(gettext("Blank bracket"), "bracket.pdf?blank=1", gettext("To fill in by hand")),
        ],
        "standings": [Sheet(gettext("Standings"), "standings.pdf")],
        "crosstable": [
            Sheet(gettext("Crosstable"), "crosstable.pdf", gettext("Every game of every entrant"))
        ],
    }.get(page, [])
