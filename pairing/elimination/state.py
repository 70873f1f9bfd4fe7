"""Who stands where: derived from the wiring and the results, and never stored."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, StrEnum
from typing import NamedTuple

from pairing.elimination.bracket import Bracket, Match, Source
from pairing.elimination.result import LOWER, UPPER, Result
from pairing.elimination.wiring import Role, Side


class Nobody(Enum):
    BYE = "bye"  # nobody will ever stand here
    UNDECIDED = "undecided"


Occupant = int | Nobody  # a number is a seed


class Status(StrEnum):
    WAITING = "waiting"  # for an earlier match
    READY = "ready"
    DECIDED = "decided"
    BYE = "bye"  # a double no-show has left it without two entrants
    UNNEEDED = "unneeded"  # the reset, once the unbeaten finalist has won


class Meeting(NamedTuple):
    """A match as it stands."""

    match: Match
    status: Status
    between: tuple[Occupant, Occupant]
    winner: Occupant = Nobody.UNDECIDED
    loser: Occupant = Nobody.UNDECIDED
    result: Result | None = None


class State(NamedTuple):
    bracket: Bracket
    results: Mapping[str, Result]  # as recorded, by the key of the match
    departed: Sequence[int]  # seeds withdrawn or disqualified, in the order in which they left
    meetings: Mapping[str, Meeting]

    @property
    def finished(self) -> bool:
        return not self.ready

    @property
    def champion(self) -> Occupant:
        return self.meetings[self.bracket.decider.key].winner

    @property
    def ready(self) -> list[Meeting]:
        """The matches that can be played now. Nobody is in two of them."""
        return [meeting for meeting in self.meetings.values() if meeting.status is Status.READY]

    def path(self, seed: int) -> Iterator[Meeting]:
        """The matches that an entrant has had, and then the next one."""
        for meeting in self.meetings.values():
            if seed in meeting.between and meeting.status is not Status.UNNEEDED:
                yield meeting


def resolve(bracket: Bracket, results: Mapping[str, Result], departed: Sequence[int] = ()) -> State:
    """A result counts only where two entrants stand. Whoever has departed forfeits all other matches."""
    meetings: dict[str, Meeting] = {}
    left_at = {seed: order for order, seed in enumerate(departed)}

    def occupant(source: Source) -> Occupant:
        if isinstance(source, int):
            return source
        earlier = meetings[source.key]
        return earlier.winner if source.role is Role.WINNER else earlier.loser

    for key, match in bracket.matches.items():
        upper, lower = occupant(match.between[UPPER]), occupant(match.between[LOWER])
        if match.side is Side.RESET and _settles_it(meetings["F1.1"]):
            meetings[key] = Meeting(match, Status.UNNEEDED, (upper, lower), upper, lower)
        elif isinstance(upper, int) and isinstance(lower, int):
            meetings[key] = _contest(
                match, (upper, lower), results.get(key) or _forfeit(upper, lower, left_at)
            )
        elif Nobody.BYE in (upper, lower):
            other = lower if upper is Nobody.BYE else upper
            status = Status.WAITING if other is Nobody.UNDECIDED else Status.BYE
            meetings[key] = Meeting(match, status, (upper, lower), other, Nobody.BYE)
        else:
            meetings[key] = Meeting(match, Status.WAITING, (upper, lower))
    return State(bracket, results, departed, meetings)


def _settles_it(grand_final: Meeting) -> bool:
    """Whether the grand final is over, and has not left both finalists with one loss."""
    if grand_final.result is None:
        return grand_final.status is Status.BYE
    return grand_final.result.winner != LOWER


def _forfeit(upper: int, lower: int, left_at: Mapping[int, int]) -> Result | None:
    # Of two who have left, the later one goes through: leaving must not undo a walkover already given.
    if upper not in left_at and lower not in left_at:
        return None
    upper_stayed_longer = left_at.get(upper, len(left_at)) > left_at.get(lower, len(left_at))
    return Result(UPPER if upper_stayed_longer else LOWER, walkover=True)


def _contest(match: Match, between: tuple[int, int], result: Result | None) -> Meeting:
    if result is None:
        return Meeting(match, Status.READY, between)
    if result.winner is None:
        return Meeting(match, Status.DECIDED, between, Nobody.BYE, Nobody.BYE, result)
    return Meeting(match, Status.DECIDED, between, between[result.winner], between[1 - result.winner], result)
