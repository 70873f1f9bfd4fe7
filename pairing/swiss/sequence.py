"""Among equally good candidates, the one that the Handbook generates first (C.04.3 art. 3.8.1 and 4)."""

from pairing.swiss.matching.cheapest import Block
from pairing.swiss.matching.largest import Path
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.sets import members, set_of
from pairing.swiss.weights import Bracket


def first_candidate(best: Options, bracket: Bracket) -> Path:
    """Settle the bracket's pairs, each with its higher-ranked player first."""
    paired_down = _moved_down_to_pair(best, bracket)
    pairs = _transpose(best, paired_down, bracket.residents)

    remainder = bracket.residents & best.vertices
    players = members(remainder)
    tops = _tops(best, players, remainder)
    s1 = players[: len(tops)]
    upper = set_of(s1)
    if not best.try_across(upper, remainder ^ upper):
        best.minimise(_exchange_costs(s1, players[len(s1) :], best.vertices))
        s1 = _tops(best, players, remainder)
    return pairs + _transpose(best, s1, remainder ^ set_of(s1))


def _moved_down_to_pair(best: Options, bracket: Bracket) -> list[int]:
    """Art. 4.4: if some moved-down players stay in Limbo, the higher-ranked are the ones to be paired."""
    moved_down, residents = members(bracket.moved_down), bracket.residents
    places = sum(residents >> best.mate[player] & 1 for player in moved_down)
    if places == len(moved_down):
        return moved_down
    chosen: list[int] = []
    for player in moved_down:
        if len(chosen) < places and (residents >> best.mate[player] & 1 or best.seek(player, residents)):
            best.confine(player, residents)
            chosen.append(player)
    return chosen


def _transpose(best: Options, s1: list[int], s2: int) -> Path:
    """Art. 4.2: each player of S1 in turn has the highest-ranked opponent in S2 that they can."""
    pairs = []
    for player in s1:
        best.seek(player, s2)
        pairs.append((player, best.settle(player)))
    return pairs


def _tops(best: Options, players: list[int], remainder: int) -> list[int]:
    """The higher-ranked player of each pair of the remainder, as it is matched now."""
    mate = best.mate
    return [player for player in players if mate[player] < player and remainder >> mate[player] & 1]


def _exchange_costs(s1: list[int], s2: list[int], everyone: int) -> list[Block]:
    """Art. 4.3: a cost for each player who changes sides, such that earlier exchanges are cheaper.

    Two of S1 can meet only if one of them moves to S2, and likewise two of S2. Of such a pair, the player
    nearer the middle moves, as that is cheaper. A player of S1 also has to move in order to float.
    """
    upper, lower = set_of(s1), set_of(s2)
    outside = everyone ^ upper ^ lower
    s2_order = 1  # rule 4: the highest-ranked player of S2 at the first difference
    s1_order = s2_order << len(s2) + 1  # rule 3: the lowest-ranked player of S1 at the first difference
    distance = s1_order << len(s1) + 1  # rule 2: the least difference between the sums
    size = distance * (len(s1) + len(s2) + 1) ** 2  # rule 1: the fewest players
    blocks = [(upper, lower, 0), (lower | outside, outside, 0)]
    for side, partners, order in ((s1[::-1], upper | outside, s1_order), (s2, lower, s2_order)):
        for steps, player in enumerate(side):
            blocks.append((1 << player, partners, size + steps * distance - (order << len(side) - steps - 1)))
    return blocks
