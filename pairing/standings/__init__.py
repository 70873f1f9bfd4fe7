"""Standings by FIDE's tie-break regulations (C.07), with the working behind every value."""

from pairing.standings.catalogue import CATALOGUE, EDITION, Kind, Modifier, default_tiebreaks
from pairing.standings.codes import Tiebreak, parse_tiebreak, parse_tiebreaks
from pairing.standings.scores import rounds_under_way
from pairing.standings.table import Row, Standings, standings
from pairing.standings.working import Column, Term, Working

__all__ = [
    "CATALOGUE",
    "EDITION",
    "Column",
    "Kind",
    "Modifier",
    "Row",
    "Standings",
    "Term",
    "Tiebreak",
    "Working",
    "default_tiebreaks",
    "parse_tiebreak",
    "parse_tiebreaks",
    "rounds_under_way",
    "standings",
]
