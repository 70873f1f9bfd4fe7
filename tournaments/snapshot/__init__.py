"""A tournament as plain values. Screen, PDF, JSON and the engine all read this, never the rows."""

from functools import lru_cache

from tournaments.models import Tournament
from tournaments.snapshot.people import Person
from tournaments.snapshot.rounds import Board, RoundState
from tournaments.snapshot.state import Snapshot

__all__ = ["Board", "Person", "RoundState", "Snapshot", "load", "read"]


def read(tournament: Tournament, *, staff: bool = False) -> Snapshot:
    """Read it from the database. Only a staff snapshot has draft rounds, birth dates and full names."""
    return Snapshot(tournament, staff=staff)


def load(tournament: Tournament, *, staff: bool = False) -> Snapshot:
    """As `read`, but shared by all who ask for the same revision: treat it as read-only."""
    return _shared(tournament, tournament.version, staff)


@lru_cache(maxsize=8)
def _shared(tournament: Tournament, version: object, staff: bool) -> Snapshot:
    return read(tournament, staff=staff)
