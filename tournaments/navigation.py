"""The tabs above a tournament's pages."""

from typing import NamedTuple

from django.utils.translation import gettext

from tournaments.formats import format_of
from tournaments.models import Role, Tournament


class Tab(NamedTuple):
    key: str
    label: str
    url: str


def desk_url(tournament: Tournament) -> str:
    """Where staff run the tournament."""
    return tournament.manage_url + format_of(tournament).desk


def public_tabs(tournament: Tournament) -> list[Tab]:
    labels = {
        "rounds": gettext("Pairings"),
        "bracket": gettext("Bracket"),
        "standings": gettext("Standings"),
        "crosstable": gettext("Crosstable"),
        "players": gettext("Players"),
    }
    home = tournament.get_absolute_url()
    pages = [Tab(page, labels[page], f"{home}{page}/") for page in format_of(tournament).pages]
    return [Tab("now", gettext("Now"), home), *pages]


def staff_tabs(tournament: Tournament, role: int) -> list[Tab]:
    format = format_of(tournament)
    tabs = [
        (Role.ARBITER, "entrants", gettext("Entrants"), "entrants/"),
        (Role.HELPER, "desk", gettext("Rounds") if format.has_rounds else gettext("Matches"), format.desk),
        (Role.ARBITER, "standings", gettext("Standings"), "standings/"),
        (Role.ARBITER, "files", gettext("Print and export"), "files/"),
        (Role.ARBITER, "log", gettext("Log"), "log/"),
        (Role.ARBITER, "settings", gettext("Settings"), "settings/"),
        (Role.OWNER, "staff", gettext("Staff"), "staff/"),
    ]
    return [
        Tab(key, label, tournament.manage_url + path) for least, key, label, path in tabs if role >= least
    ]
