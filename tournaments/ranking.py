"""The standings of a snapshot."""

from collections import Counter

from pairing.standings import Standings, standings
from tournaments.snapshot import Person, Snapshot


def table(snapshot: Snapshot, after_round: int | None = None, *, with_playoff: bool = True) -> Standings:
    """The standings now or after a round, by the tournament's tie-breaks. Drafts never count."""
    published = sum(not state.is_draft for state in snapshot.rounds)
    event = snapshot.event
    if published < event.paired:
        event = event._replace(players=tuple(p._replace(games=p.games[:published]) for p in event.players))
    if snapshot.tournament.finished and published:
        event = event._replace(rounds=event.rounds if event.system == "round_robin" else published)
    latest = after_round is None or after_round == published
    playoff = {p.number: p.playoff_place for p in snapshot.entrants if p.playoff_place is not None}
    withdrawn = {p.number for p in snapshot.entrants if p.withdrawn_from is not None}
    return standings(
        event,
        event.tiebreaks,
        after_round,
        playoff=playoff if latest and with_playoff else None,
        withdrawn=withdrawn if published else (),
    )


def places(snapshot: Snapshot) -> list[tuple[Person, int, int]]:
    """Each entrant with the first and last place that they share, best first."""
    rows = table(snapshot).rows
    sharing = Counter(row.rank for row in rows)
    return [(snapshot.by_number(row.number), row.rank, row.rank + sharing[row.rank] - 1) for row in rows]
