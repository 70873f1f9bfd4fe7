"""Who meets whom in a full bracket of a given size, before any byes are taken out."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple


class Side(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"  # in a single elimination, the match for third place
    FINAL = "final"
    RESET = "reset"


class Role(StrEnum):
    WINNER = "winner"
    LOSER = "loser"


class Feed(NamedTuple):
    """The winner or the loser of the match with this key."""

    role: Role
    key: str


class Rules(NamedTuple):
    double: bool = False
    reset: bool = True  # in a double elimination
    third_place: bool = False  # in a single elimination


class Node(NamedTuple):
    key: str  # "L2.1" is the first match of losers' round 2, wherever the byes are
    side: Side
    round: int
    between: tuple[int | Feed, int | Feed]  # a number is a position in the first column


def round_key(side: Side, number: int) -> str:
    return f"{side[0].upper()}{number}"


def drop_order(size: int, winners_round: int) -> list[int]:
    """That round's matches, from 0, in the order in which their losers join the losers' side."""
    count = size >> winners_round
    depth = min(winners_round - 1, count.bit_length() - 1)
    # Exchanging the halves at one level flips one bit of every index.
    flipped = sum(count >> level for level in range(1, depth + 1) if (winners_round + level) % 2)
    return [index ^ flipped for index in range(count)]


def wire(size: int, rules: Rules) -> list[Node]:
    """Every node, in an order of play that keeps the losers' side moving."""
    nodes: list[Node] = []

    def play(side: Side, number: int, field: Sequence[int | Feed]) -> tuple[list[Feed], list[Feed]]:
        """Add a round in which neighbours meet, and return its winners and its losers."""
        keys = [f"{round_key(side, number)}.{index}" for index in range(1, len(field) // 2 + 1)]
        nodes.extend(Node(key, side, number, (field[2 * i], field[2 * i + 1])) for i, key in enumerate(keys))
        return [Feed(Role.WINNER, key) for key in keys], [Feed(Role.LOSER, key) for key in keys]

    def crossed(number: int) -> Iterator[Feed]:
        for index, survivor in zip(drop_order(size, number), survivors, strict=True):
            yield from (beaten[index], survivor)

    unbeaten, beaten = play(Side.WINNERS, 1, range(size))
    survivors = beaten
    for number in range(2, size.bit_length()):
        if rules.double:
            survivors = play(Side.LOSERS, 2 * number - 3, survivors)[0]
        elif rules.third_place and len(unbeaten) == 2:
            play(Side.LOSERS, 1, beaten)
        unbeaten, beaten = play(Side.WINNERS, number, unbeaten)
        if rules.double:
            survivors = play(Side.LOSERS, 2 * number - 2, list(crossed(number)))[0]
    if rules.double:
        winner, loser = play(Side.FINAL, 1, unbeaten + survivors)
        if rules.reset:
            play(Side.RESET, 1, winner + loser)
    return nodes
