"""The standings of a snapshot."""

from collections import Counter

from pairing.standings import standings
from tournaments.snapshot import Person, Snapshot


def places(snapshot: Snapshot) -> list[tuple[Person, int, int]]:
    """Each entrant with the first and last place that they share, best first."""
    rows = standings(snapshot.event).rows
    sharing = Counter(row.rank for row in rows)
    return [(snapshot.by_number(row.number), row.rank, row.rank + sharing[row.rank] - 1) for row in rows]
