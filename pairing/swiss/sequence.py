"""Among equally good candidates, the one that the Handbook generates first (C.04.3 art. 3.8.1 and 4)."""

from pairing.swiss.matching.largest import Path
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.prices import Block
from pairing.swiss.matching.sets import members, set_of
from pairing.swiss.weights import Bracket

_Wishes = list[tuple[int, int]]  # players, each with a set of opponents


def first_candidate(best: Options, bracket: Bracket) -> Path:
    """Settle the bracket's pairs, each with its higher-ranked player first."""
    # Art. 4.4: if some moved-down players stay in Limbo, the higher-ranked are the ones to be paired.
    paired_down = _first_who_can(best, [(p, bracket.residents) for p in members(bracket.moved_down)])
    pairs = _transpose(best, paired_down, bracket.residents)

    remainder = bracket.residents & best.vertices
    players = members(remainder)
    s1 = players[: len(_tops(best, players, remainder))]
    upper = set_of(s1)
    if not best.try_across(upper, remainder ^ upper):
        _exchange(best, upper, remainder ^ upper)
        s1 = _tops(best, players, remainder)
    return pairs + _transpose(best, s1, remainder ^ set_of(s1))


def _transpose(best: Options, s1: list[int], s2: int) -> Path:
    """Art. 4.2: each player of S1 in turn has the highest-ranked opponent in S2 that they can."""
    return [(player, best.settle_highest(player, s2)) for player in s1]


def _exchange(best: Options, s1: int, s2: int) -> None:
    """Art. 4.3: keep the candidates of the first exchange that has any.

    A player leaves S1 by floating or by meeting someone higher in it, and S2 by meeting someone lower in it.
    """
    outside = best.vertices ^ s1 ^ s2
    # Both lists start from the middle of the bracket.
    going_down = [(player, outside | s1 & -2 << player) for player in reversed(members(s1))]
    going_up = [(player, s2 & (1 << player) - 1) for player in members(s2)]

    each = 1 << 2 * (s1 | s2).bit_count().bit_length()  # more than any sum of distances

    def costs(grain: int) -> list[Block]:
        """Rule 1, the fewest players; then rule 2, the least distance from the middle, to within `grain`."""
        blocks = [(s1, s2, 0), (s2 | outside, outside, 0)]
        for side, partners in ((going_down, s1 | outside), (going_up, s2)):
            for distance in range(0, len(side), grain):
                alike = set_of(player for player, _ in side[distance : distance + grain])
                blocks.append((alike, partners, each + distance))
        return blocks

    best.minimise(*[costs(grain) for grain in (4096, 512, 64, 8, 1) if grain < (s1 | s2).bit_count()])
    _first_who_can(best, going_down)  # rule 3
    _first_who_can(best, going_up)  # rule 4


def _first_who_can(best: Options, wishes: _Wishes) -> list[int]:
    """Every candidate grants equally many of these wishes. Keep those that grant the earliest."""
    places = sum(wanted >> best.mate[player] & 1 for player, wanted in wishes)
    if places == len(wishes):
        return [player for player, _ in wishes]
    granted: list[int] = []
    for player, wanted in wishes:
        if len(granted) < places and best.insist(player, wanted):
            granted.append(player)
    return granted


def _tops(best: Options, players: list[int], remainder: int) -> list[int]:
    """The higher-ranked player of each pair of the remainder, as it is matched now."""
    mate = best.mate
    return [player for player in players if mate[player] < player and remainder >> mate[player] & 1]
