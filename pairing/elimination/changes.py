"""Changing a bracket that is under way: corrections and latecomers."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pairing.elimination.bracket import Bracket, Source, from_slots
from pairing.elimination.result import Result
from pairing.elimination.slots import canonical_order
from pairing.elimination.state import Meeting, State, Status, resolve
from pairing.elimination.wiring import Feed, Role, wire
from pairing.message import Refusal, _


class Change(NamedTuple):
    state: State
    cleared: tuple[Meeting, ...]  # the later results that had to go, as they stood


def record(state: State, key: str, result: Result | None, *, keep_later: bool = False) -> Change:
    """Enter, correct or take back a result.

    Later results stay if the same two entrants still meet. With `keep_later` they also stay under other
    names, for when the right people played on and only the record was wrong.
    """
    meeting = state.meetings[key]
    if meeting.status not in (Status.READY, Status.DECIDED):
        raise Refusal(_("Match %(match)s does not have two entrants to play it.", match=meeting.match.number))
    results = {other: kept for other, kept in state.results.items() if other != key}
    if result:
        results[key] = result
    return _settle(state, results, state.departed, keep_later)


def reinstate(state: State, seed: int) -> Change:
    """Bring back an entrant who had left, which reopens the matches that they forfeited by leaving."""
    return _settle(state, state.results, [other for other in state.departed if other != seed], False)


def _settle(before: State, results: Mapping[str, Result], departed: Sequence[int], keep: bool) -> Change:
    def stands(now: Meeting) -> bool:
        same_entrants = now.between == before.meetings[now.match.key].between
        return now.status is Status.DECIDED and (keep or same_entrants)

    cleared: set[str] = set()
    while True:
        after = resolve(before.bracket, results, departed)
        void = {key for key in results if not stands(after.meetings[key])}
        if not void:
            return Change(after, tuple(was for key, was in before.meetings.items() if key in cleared))
        cleared |= void
        results = {key: result for key, result in results.items() if key not in void}


class Opening(NamedTuple):
    """A bye that a latecomer can take."""

    position: int
    opponent: Source


def openings(state: State, begun: Collection[str] = ()) -> list[Opening]:
    """The byes whose filling touches no match that has a result or has begun, the usual choice first."""
    bracket = state.bracket
    nodes = wire(len(bracket.slots), bracket.rules)
    next_node = {inlet: node for node in nodes for inlet in node.between}
    by_key = {node.key: node for node in nodes}

    @cache
    def source(inlet: int | Feed) -> Source | None:
        """Who comes from a position or a node of the full wiring, or None for a bye."""
        if isinstance(inlet, int):
            return bracket.slots[inlet]
        if inlet.key in bracket.matches:
            return inlet
        upper, lower = by_key[inlet.key].between
        return source(upper) or source(lower) if inlet.role is Role.WINNER else None

    def rival(inlet: int | Feed) -> Source | None:
        upper, lower = next_node[inlet].between
        return source(lower if inlet == upper else upper)

    @cache
    def free(inlet: int | Feed) -> bool:
        """Whether everything that hangs on this inlet is still to come."""
        if inlet not in next_node:
            return True
        key = next_node[inlet].key
        if key in state.results or key in begun:
            return False
        return free(Feed(Role.WINNER, key)) and (rival(inlet) is None or free(Feed(Role.LOSER, key)))

    def first_opponent(inlet: int | Feed) -> Source:
        return rival(inlet) or first_opponent(Feed(Role.WINNER, next_node[inlet].key))

    slot = canonical_order(len(bracket.slots))
    byes = sorted((p for p, seed in enumerate(bracket.slots) if seed is None), key=slot.__getitem__)
    return [Opening(position, first_opponent(position)) for position in byes if free(position)]


def admit(state: State, position: int, begun: Collection[str] = ()) -> Bracket:
    """The bracket with the next seed in that bye. Every result and every match number stays."""
    if position not in (opening.position for opening in openings(state, begun)):
        raise Refusal(_("That place is not free: it is no bye, or a match that it affects has begun."))
    bracket = state.bracket
    slots = (*bracket.slots[:position], bracket.entrants + 1, *bracket.slots[position + 1 :])
    return from_slots(slots, bracket.rules, bracket.latecomers + 1)
