"""Pairing by hand: the moves that an arbiter can make, and how the outcome compares with the rules."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from pairing.event import Draw, Event, Outcome, Pair
from pairing.message import Message, Refusal, _
from tournaments.formats.rounds import RoundByRound
from tournaments.snapshot import Person, RoundState


class Move(StrEnum):
    SWAP = "swap"  # two people change places; at one board, that swaps the colours
    SEAT = "seat"  # two people get a board, and no other board moves
    BYE = "bye"
    UNSEAT = "unseat"


class Seating(NamedTuple):
    """Who sits where in one round, by pairing number."""

    boards: dict[int, Pair]
    byes: frozenset[int]  # pairing-allocated

    @classmethod
    def of(cls, state: RoundState) -> "Seating":
        boards = {board.number: Pair(board.white.number, board.black.number) for board in state.boards}
        byes = (person.number for person, outcome in state.unpaired if outcome is Outcome.PAIRING_BYE)
        return cls(boards, frozenset(byes))

    @property
    def draw(self) -> Draw:
        return Draw(tuple(pair for _board, pair in sorted(self.boards.items())), min(self.byes, default=None))

    @property
    def seated(self) -> set[int]:
        return {number for pair in self.boards.values() for number in pair} | self.byes

    def without(self, numbers: Sequence[int]) -> "Seating":
        """Their opponents lose their seats too."""
        leaving = set(numbers)
        boards = {board: pair for board, pair in self.boards.items() if leaving.isdisjoint(pair)}
        return Seating(boards, self.byes - leaving)


def moved(state: RoundState, format: RoundByRound, move: Move, people: Sequence[Person]) -> Seating:
    seating, numbers = Seating.of(state), [person.number for person in people]
    match move, numbers:
        case Move.SWAP, [one, other]:
            swap = {one: other, other: one}
            boards = {board: Pair(*(swap.get(n, n) for n in pair)) for board, pair in seating.boards.items()}
            return Seating(boards, frozenset(swap.get(number, number) for number in seating.byes))
        case Move.SEAT, [one, other]:
            if {one, other} in map(set, seating.boards.values()):
                return seating
            rest = seating.without(numbers)
            wanted = [person.fixed_table for person in people if person.fixed_table]
            freed = seating.boards.keys() - rest.boards.keys()
            for choices in (sorted(wanted), sorted(freed), count(1)):
                if board := next((board for board in choices if board not in rest.boards), None):
                    pair = format.colours(basis(state, seating.seated | {one, other}), one, other)
                    return rest._replace(boards={**rest.boards, board: pair})
        case Move.BYE, [one] if format.bye_scores:
            return Seating(seating.without(numbers).boards, frozenset(numbers))
        case Move.UNSEAT, _ if numbers:
            return seating.without(numbers)
    if move in (Move.SWAP, Move.SEAT):
        raise Refusal(_("Tick exactly two names for that."))
    raise Refusal(_("Tick one name for that."))


def basis(state: RoundState, playing: set[int]) -> Event:
    """The event as it stood before the round, with these players in it and the others away."""
    event, number = state.snapshot.event.before(state.number), state.number
    players = (
        player._replace(
            absences={} if player.number in playing else {number: Outcome.ZERO_BYE, **player.absences}
        )
        for player in event.players
    )
    return event._replace(players=tuple(players))


def breaches(state: RoundState, format: RoundByRound, seating: Seating) -> list[Message]:
    return format.breaches(basis(state, seating.seated), seating.draw)


def new_breaches(state: RoundState, format: RoundByRound, after: Seating) -> list[Message]:
    """Those that the round does not have already."""
    known = set(map(str, breaches(state, format, Seating.of(state))))
    return [breach for breach in breaches(state, format, after) if str(breach) not in known]


class Difference(NamedTuple):
    """The pairs that only one side has. A bye is a pair with nobody."""

    ours: list[tuple[Person, Person | None]]
    engines: list[tuple[Person, Person | None]]


def difference(state: RoundState, format: RoundByRound, seating: Seating) -> Difference | None:
    """Against the rules' draw for those seated or waiting. There is none at a dead end or off the table."""
    playing = seating.seated | Seating.of(state).seated | {person.number for person in state.waiting}
    if state.is_draft:
        playing -= state.excused
    try:
        engines = format.draw(basis(state, playing))
    except Refusal:
        return None

    def pairs(draw: Draw) -> list[Pair]:
        return [*draw.pairs, *([Pair(draw.bye, 0)] if draw.bye and format.bye_scores else [])]

    def only(first: Draw, second: Draw) -> list[tuple[Person, Person | None]]:
        by_number, shared = state.snapshot.by_number, set(pairs(second))
        unshared = (pair for pair in pairs(first) if pair not in shared)
        return [(by_number(white), by_number(black) if black else None) for white, black in unshared]

    return Difference(only(seating.draw, engines), only(engines, seating.draw))


def described(state: RoundState, after: Seating) -> list[Message]:
    """What changes, with everything that is lost on the way."""
    before, changes = Seating.of(state), []

    def name(number: int) -> str:
        return state.snapshot.by_number(number).name

    for board, pair in sorted(after.boards.items()):
        if before.boards.get(board) != pair:
            white, black = map(name, pair)
            changes.append(
                _("Board %(board)s: %(white)s – %(black)s.", board=board, white=white, black=black)
            )
    changes += [_("%(name)s has the bye.", name=name(n)) for n in sorted(after.byes - before.byes)]
    changes += [_("%(name)s has no seat.", name=name(n)) for n in sorted(before.seated - after.seated)]
    return changes


def losses(state: RoundState, after: Seating) -> list[Message]:
    """The results, byes and withdrawals that the new seating does away with."""
    still, seated = set(map(frozenset, after.boards.values())), after.seated
    lost = [
        _("The result on board %(board)s, %(result)s, is removed.", board=board.number, result=board.written)
        for board in state.boards
        if not board.missing and frozenset((board.white.number, board.black.number)) not in still
    ]
    for person, outcome in state.unpaired:
        if person.number in seated and outcome is not Outcome.PAIRING_BYE:
            if outcome is not Outcome.ZERO_BYE:
                lost.append(_("The bye that %(name)s asked for is cancelled.", name=person.name))
            elif person.withdrawn_in(state.number):
                lost.append(_("%(name)s had withdrawn, and stays withdrawn afterwards.", name=person.name))
    return lost
