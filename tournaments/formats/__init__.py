"""The tournament formats, behind one interface."""

from tournaments.formats import elimination
from tournaments.formats.base import Cost, Format, Place, Whereabouts
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss
from tournaments.models import Tournament

__all__ = ["FORMATS", "Cost", "Format", "Place", "Whereabouts", "format_of"]

FORMATS: dict[str, Format] = {each.key: each for each in (Swiss(), RoundRobin(), *elimination.FORMATS)}


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.format]
