"""The standings of a snapshot."""

from collections import Counter, defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pairing.event import Event, Outcome, System
from pairing.standings import Standings, rounds_under_way, standings
from tournaments.snapshot import Person, Snapshot


class Playoff(NamedTuple):
    """An entrant's place by a play-off or a lot. It lapses once another round is played."""

    after_round: int
    tie: int  # the same for all who took part, and for nobody else
    place: int
    by_lot: int


_tables: WeakKeyDictionary[Snapshot, dict[object, Standings]] = WeakKeyDictionary()


def table(
    snapshot: Snapshot,
    after_round: int | None = None,
    *,
    with_playoff: bool = True,
    tiebreaks: tuple[str, ...] | None = None,
) -> Standings:
    """The standings now or after a round, by its own tie-breaks or others. Drafts never count."""
    known, key = _tables.setdefault(snapshot, {}), (after_round, with_playoff, tiebreaks)
    if key not in known:
        event = published_event(snapshot)
        known[key] = standings(
            event,
            event.tiebreaks if tiebreaks is None else tiebreaks,
            after_round,
            playoffs=_playoffs(snapshot, event, after_round) if with_playoff else (),
            withdrawn=_withdrawn(snapshot, event, after_round),
        )
    return known[key]


def published_event(snapshot: Snapshot) -> Event:
    """The event without its draft. A Swiss that finished early had its last round all the same."""
    published = len(snapshot.published)
    event = snapshot.event
    if published < event.paired:
        event = event._replace(players=tuple(p._replace(games=p.games[:published]) for p in event.players))
    if snapshot.tournament.finished and published and event.system is not System.ROUND_ROBIN:
        event = event._replace(rounds=published)
    return event


def rounds_counted(snapshot: Snapshot) -> int:
    """How many rounds the latest standings take in."""
    return rounds_under_way(published_event(snapshot))


def places(snapshot: Snapshot) -> list[tuple[Person, int, int]]:
    """Each entrant with the first and last place that they share, best first."""
    rows = table(snapshot).rows
    sharing = Counter(row.rank for row in rows)
    return [(snapshot.by_number(row.number), row.rank, row.rank + sharing[row.rank] - 1) for row in rows]


def playoff_of(person: Person) -> Playoff | None:
    return Playoff(*person.playoff) if person.playoff else None


def _playoffs(snapshot: Snapshot, event: Event, after_round: int | None) -> list[dict[int, int]]:
    recorded = [(person, playoff) for person in snapshot.entrants if (playoff := playoff_of(person))]
    if recorded and after_round is None:
        after_round = rounds_under_way(event)
    ties: dict[int, dict[int, int]] = defaultdict(dict)
    for person, playoff in recorded:
        if playoff.after_round == after_round:
            ties[playoff.tie][person.number] = playoff.place
    return list(ties.values())


def _withdrawn(snapshot: Snapshot, event: Event, after_round: int | None) -> list[int]:
    """Those who had left by then. Someone who leaves after the game in play is judged once it ends."""
    horizon = event.rounds if after_round in (None, event.paired) else after_round
    return [
        person.number
        for person in snapshot.entrants
        if event.paired
        and person.withdrawn_from
        and person.withdrawn_in(horizon or 0)
        and all(
            game.outcome is not Outcome.PENDING
            for game in event.players[person.number - 1].games[: person.withdrawn_from - 1]
        )
    ]
