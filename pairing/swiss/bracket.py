"""Pairing one bracket: bound, search, certify.

The best candidate depends on everyone below (C4, C5, C8), but it rarely depends on them much. So the bracket
is first paired as if any floater would do. That can only flatter a candidate, so if the winner turns out to
leave the next bracket at its best and the round complete, it is the true winner. If not, the view widens to
the next score group, and then to the whole field.
"""

from pairing.swiss.field import BYE, Field
from pairing.swiss.matching.largest import Path, enlarge
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.sets import Graph, Mates, members
from pairing.swiss.sequence import first_candidate
from pairing.swiss.weights import Bracket, costs


def pair_bracket(field: Field, completions: Options, bracket: Bracket) -> Path:
    """The bracket's pairs, which are settled in `completions`: the ways in which the round can be completed."""
    completions.forbid(bracket.moved_down, bracket.moved_down)  # art. 3.2.4
    pairs = None
    if completions.vertices & field.everyone != bracket.players and not _holds_bye(completions, bracket):
        floaters = _left_over(completions.graph, bracket.players)
        pairs = _alone(field, completions, bracket, floaters)
        if pairs is None and floaters:
            pairs = _with_next_group(field, completions, bracket, floaters)
    if pairs is None:
        pairs = _with_everyone(field, completions, bracket)
    for higher, _ in pairs:
        completions.settle(higher)
    return pairs


def _alone(field: Field, completions: Options, bracket: Bracket, floaters: int) -> Path | None:
    graph, exits = _view(completions.graph, bracket.players, bracket.players, floaters)
    best = Options.cheapest(graph, bracket.players | exits, costs(field, bracket, exits, 0))
    pairs = first_candidate(best, bracket)

    mate: Mates = {}
    if floaters:
        # C8 cannot be bettered if the next bracket pairs every floater, and all but at most one resident.
        following = best.vertices ^ exits | bracket.next_group
        graph, exits = _view(completions.graph, following, bracket.next_group, following.bit_count() % 2)
        if enlarge(graph, mate, following | exits, following | exits).roots:
            return None
        return pairs if completions.try_pairs(pairs + _pairs(mate, following)) else None
    return pairs if completions.try_pairs(pairs) else None


def _with_next_group(field: Field, completions: Options, bracket: Bracket, floaters: int) -> Path | None:
    players = bracket.players | bracket.next_group
    at_most = floaters + _left_over(completions.graph, bracket.next_group)
    graph, exits = _view(completions.graph, players, players, at_most)
    best = Options.cheapest(graph, players | exits, costs(field, bracket, bracket.next_group, exits))
    pairs = first_candidate(best, bracket)
    return pairs if completions.try_pairs(pairs + _pairs(best.mate, best.vertices ^ exits)) else None


def _with_everyone(field: Field, completions: Options, bracket: Bracket) -> Path:
    further = completions.vertices & ~(bracket.players | bracket.next_group)
    best = completions.copy()
    best.minimise(costs(field, bracket, bracket.next_group, further))
    if _holds_bye(completions, bracket):
        floaters = sum(not bracket.players >> best.mate[player] & 1 for player in members(bracket.players))
        if floaters == 1:
            best = completions.copy()
            best.minimise(costs(field, bracket, bracket.next_group, further, single_bye=True))
    pairs = first_candidate(best, bracket)
    completions.mate |= best.mate | dict(pairs)
    return pairs


def _holds_bye(completions: Options, bracket: Bracket) -> bool:
    """Whether the bye goes to one of the bracket's players. C5 has already fixed its score."""
    return bool(completions.vertices >> BYE & 1 and bracket.players >> completions.mate[BYE] & 1)


def _left_over(graph: Graph, players: int) -> int:
    """The fewest of these players who can remain when they are paired among themselves."""
    return enlarge(graph, {}, players, players).roots.bit_count()


def _view(whole: Graph, players: int, may_leave: int, count: int) -> tuple[Graph, int]:
    """Some players, and `count` exits that stand in for everyone below. Spare exits pair with each other."""
    exits = (1 << count) - 1 << players.bit_length()
    graph = {seat: whole[seat] & players for seat in members(players & ~may_leave)}
    graph |= {seat: whole[seat] & players | exits for seat in members(may_leave)}
    graph |= {seat: may_leave | exits ^ 1 << seat for seat in members(exits)}
    return graph, exits


def _pairs(mate: Mates, players: int) -> Path:
    return [(seat, mate[seat]) for seat in members(players) if mate[seat] < seat]
