"""A bracket's rows, read into the values of `pairing.elimination`."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pairing.elimination.bracket import Match, from_slots
from pairing.elimination.result import LOWER, UPPER, Result
from pairing.elimination.slots import MAX_ENTRANTS, Seating, Variant, seat, size_for
from pairing.elimination.state import Meeting, State, Status, resolve
from pairing.elimination.wiring import Feed, Rules, round_key
from tournaments.models import Tournament
from tournaments.models.bracket import Bout, Plan

WINNERS: dict[str, int | None] = {
    Bout.Winner.UPPER: UPPER,
    Bout.Winner.LOWER: LOWER,
    Bout.Winner.NEITHER: None,
}

wired = lru_cache(maxsize=16)(from_slots)
seated = lru_cache(maxsize=16)(seat)


class Seeded(NamedTuple):
    id: int
    entrant_id: int
    position: int
    late: bool
    left_at_revision: int | None
    disqualified: bool
    withdrawn_from: int | None


class Stored(NamedTuple):
    """A `Bout`."""

    id: int
    key: str
    upper_id: int
    lower_id: int
    winner: str
    upper_score: int | None
    lower_score: int | None
    walkover: bool
    table: int | None
    called_at: datetime | None

    @property
    def result(self) -> Result | None:
        if not self.winner:
            return None
        upper, lower = self.upper_score, self.lower_score
        score = None if upper is None or lower is None else (upper, lower)
        return Result(WINNERS[self.winner], score, self.walkover)


class Play(NamedTuple):
    plan: Plan
    state: State
    seeds: Sequence[Seeded] = ()  # seed n is `seeds[n - 1]`; there are none in a preview
    bouts: Mapping[str, Stored] = {}  # those that count, by key

    @property
    def calls(self) -> dict[str, Stored]:
        """The matches that have been called and are not over."""
        return {key: bout for key, bout in self.bouts.items() if not bout.winner}

    def best_of(self, match: Match) -> int:
        return int(self.plan.best_of.get(round_key(match.side, match.round), 1))

    def free_tables(self) -> Iterator[int]:
        calls = self.calls
        taken = {call.table for call in calls.values()} | set(self.plan.closed_tables)
        last = self.plan.tables or len(taken) + len(self.state.ready)
        return (table for table in range(1, last + 1) if table not in taken)

    def queue(self) -> list[Meeting]:
        """The matches to call, in order of play, which keeps the losers' side moving."""
        return [meeting for meeting in self.state.ready if meeting.match.key not in self.bouts]

    def grounds(self, key: str) -> set[str]:
        """What brought this match about, in the terms of `LogEntry.relies_on`."""
        bracket, found = self.state.bracket, set()
        if key == bracket.decider.key and bracket.rules.double:
            found.add("plan.reset")
        if bracket.third_place and key == bracket.third_place.key:
            found.add("plan.third_place")
        # Whatever is past a walkover without a row of its own counts too.
        pending, seen = [key], set()
        while pending:
            for source in bracket.matches[pending.pop()].between:
                if not isinstance(source, Feed) or source.key in seen:
                    continue
                seen.add(source.key)
                if source.key in self.bouts:
                    found.add(f"bout:{self.bouts[source.key].id}")
                else:
                    gone = set(self.state.meetings[source.key].between).intersection(self.state.departed)
                    found |= {f"entrant:{self.seeds[s - 1].entrant_id}" for s in gone if isinstance(s, int)}
                    pending.append(source.key)
        return found


def is_a_bracket(seeds: Sequence[tuple[int, int]]) -> bool:
    """Whether seeds from outside, as (number, position), can be read. No seeds at all can."""
    if len(seeds) == 1 or len(seeds) > MAX_ENTRANTS:
        return False
    numbered = sorted(number for number, _position in seeds) == list(range(1, len(seeds) + 1))
    placed = {position for _number, position in seeds if position < size_for(len(seeds))}
    return numbered and len(placed) == len(seeds)


def plan_of(tournament: Tournament) -> Plan:
    return tournament.plans.first() or Plan(tournament=tournament)


def rules_of(tournament: Tournament, plan: Plan) -> Rules:
    return Rules(tournament.format == Tournament.Format.DOUBLE, plan.reset, plan.third_place)


def preview(tournament: Tournament, plan: Plan, entrants: int) -> Play:
    """The bracket that this many entrants would get."""
    slots = seated(entrants, Variant(plan.variant), Seating(plan.seating))
    return Play(plan, resolve(wired(slots, rules_of(tournament, plan), 0), {}))


def read_play(tournament: Tournament) -> Play | None:
    """The bracket as it stands, once it has started."""
    rows = [Stored._make(row) for row in tournament.bouts.values_list(*Stored._fields)]
    columns = (*Seeded._fields[:-1], "entrant__withdrawn_from")
    seeds = [Seeded._make(row) for row in tournament.seeds.order_by("number").values_list(*columns)]
    if not seeds:
        return None
    plan = plan_of(tournament)
    slots: list[int | None] = [None] * size_for(len(seeds))
    for number, seed in enumerate(seeds, 1):
        slots[seed.position] = number
    bracket = wired(tuple(slots), rules_of(tournament, plan), sum(seed.late for seed in seeds))
    gone = [number for number, seed in enumerate(seeds, 1) if seed.withdrawn_from is not None]
    departed = sorted(gone, key=lambda number: seeds[number - 1].left_at_revision or tournament.revision)

    numbers = {seed.id: number for number, seed in enumerate(seeds, 1)}

    def counts(bout: Stored, meeting: Meeting) -> bool:
        status = Status.DECIDED if bout.winner else Status.READY
        between = numbers.get(bout.upper_id), numbers.get(bout.lower_id)
        return meeting.status is status and meeting.between == between

    bouts = {bout.key: bout for bout in rows if bout.key in bracket.matches}
    while True:
        state = resolve(bracket, {key: r for key, bout in bouts.items() if (r := bout.result)}, departed)
        valid = {key: bout for key, bout in bouts.items() if counts(bout, state.meetings[key])}
        if len(valid) == len(bouts):
            return Play(plan, state, seeds, _one_call_a_table(bouts))
        bouts = valid


def _one_call_a_table(bouts: dict[str, Stored]) -> dict[str, Stored]:
    """An undone result may find its table given away. The later call keeps it, and the other match queues."""
    calls = sorted((bout.called_at, key) for key, bout in bouts.items() if bout.called_at and not bout.winner)
    holders = {bouts[key].table: key for _called_at, key in calls}
    return {key: bout for key, bout in bouts.items() if bout.winner or holders.get(bout.table, key) == key}
