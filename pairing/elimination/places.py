"""Final places. Entrants who go out in the same round share one."""

from typing import NamedTuple

from pairing.elimination.state import Nobody, Occupant, State
from pairing.elimination.wiring import Role, Side
from pairing.points import shared_place


class Place(NamedTuple):
    first: int
    last: int
    seeds: tuple[int, ...]  # those who have it so far

    @property
    def label(self) -> str:
        return shared_place(self.first, self.last)


def places(state: State) -> list[Place]:
    """Every place from the top, with whoever has finished in it."""
    result: list[Place] = []
    for tier in _tiers(state):
        if size := len(tier) - tier.count(Nobody.BYE):
            first = result[-1].last + 1 if result else 1
            seeds = sorted(seed for seed in tier if isinstance(seed, int))
            result.append(Place(first, first + size - 1, tuple(seeds)))
    return result


def _tiers(state: State) -> list[list[Occupant]]:
    """The champion, and then who goes out in each round from the last."""
    bracket = state.bracket
    out: dict[tuple[Side, int], list[Occupant]] = {}
    for meeting in reversed(list(state.meetings.values())):
        match = meeting.match
        second_chance = bracket.after(match, Role.LOSER)
        if meeting.result and meeting.result.winner is None:
            # Neither goes on, so both finish where the loser would have played next.
            last = second_chance or match
            out.setdefault((last.side, last.round), []).extend(meeting.between)
        elif not second_chance:
            out.setdefault((match.side, match.round), []).append(meeting.loser)
    tiers = [[state.champion], *out.values()]
    if bracket.third_place:
        tiers.insert(2, [state.meetings[bracket.third_place.key].winner])
    return tiers
