"""Pairing one bracket: bound, search, certify.

The best candidate depends on everyone below (C4, C5, C8), but it rarely depends on them much. So the bracket
is first paired as if any floater would do. That can only flatter a candidate, so if the winner turns out to
leave the next bracket at its best and the round complete, it is the true winner. If not, the view widens to
the next score group, and then to the whole field.
"""

from pairing.swiss.field import BYE, Field
from pairing.swiss.matching.largest import Path, enlarge, left_over
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.sets import Graph, Mates, members, set_of, split
from pairing.swiss.sequence import first_candidate
from pairing.swiss.weights import C6_TO_C8, C6_TO_C21, C9_TO_C21, Bracket, costs


def pair_bracket(field: Field, completions: Options, bracket: Bracket) -> Path:
    """The bracket's pairs, which are settled in `completions`: the ways of completing the round."""
    completions.forbid(bracket.moved_down, bracket.moved_down)  # art. 3.2.4
    pairs = None
    if bracket.near and not _holds_bye(completions, bracket):
        floaters = left_over(completions.graph, bracket.players)
        if floaters == bracket.players.bit_count():
            return []
        if floaters <= bracket.near.bit_count():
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
    best = Options(graph, bracket.players | exits)
    pairs = _best_candidate(field, best, bracket._replace(near=exits, far=0, fills_near=True))
    if not floaters:
        return pairs if completions.try_pairs(pairs) else None

    # C8 cannot be bettered if the next bracket pairs every floater, and all but at most one resident.
    following = best.vertices ^ exits | bracket.near
    graph, exits = _view(completions.graph, following, bracket.near, following.bit_count() % 2)
    mate: Mates = {}
    if enlarge(graph, mate, following | exits, following | exits).roots:
        return None
    return pairs if completions.try_pairs(pairs + _pairs(mate, following)) else None


def _with_next_group(field: Field, completions: Options, bracket: Bracket, floaters: int) -> Path | None:
    players = bracket.players | bracket.near
    at_most = floaters + left_over(completions.graph, bracket.near)
    if 2 * (players.bit_count() + at_most) > completions.vertices.bit_count():
        return None  # the whole field is not much more work, and needs no certificate
    graph, exits = _view(completions.graph, players, players, at_most)
    best = Options(graph, players | exits)
    pairs = _best_candidate(field, best, bracket._replace(far=exits))
    return pairs if completions.try_pairs(pairs + _pairs(best.mate, best.vertices ^ exits)) else None


def _with_everyone(field: Field, completions: Options, bracket: Bracket) -> Path:
    best = completions.copy()
    pairs = _best_candidate(field, best, bracket, _holds_bye(completions, bracket))
    completions.mate |= best.mate | dict(pairs)
    return pairs


def _best_candidate(field: Field, options: Options, bracket: Bracket, holds_bye: bool = False) -> Path:
    """Art. 3.8: the best by C6 to C21, and of those the first."""
    if not holds_bye and len(split(bracket.moved_down, field.score_groups)) <= 2:
        options.minimise(costs(field, bracket, C6_TO_C21))
        return first_candidate(options, bracket)

    # Settling how many float, and from which scores, shows whether C9 applies and who is sure to stay in
    # Limbo. Those count alike against every candidate that is left, so they need not be weighed.
    options.minimise(costs(field, bracket, C6_TO_C8))
    floaters = sum(not bracket.players >> options.mate[player] & 1 for player in members(bracket.players))
    limbo = set_of(
        player for player in members(bracket.moved_down) if not options.graph[player] & bracket.residents
    )
    if holds_bye and floaters == 1:
        bracket, limbo = bracket._replace(floats_bye=True), 0
    bracket = bracket._replace(moved_down=bracket.moved_down ^ limbo)
    options.minimise([*costs(field, bracket, C9_TO_C21), (limbo, bracket.near | bracket.far, 0)])
    return first_candidate(options, bracket)


def _holds_bye(completions: Options, bracket: Bracket) -> bool:
    """Whether the bye goes to one of the bracket's players. C5 has already fixed its score."""
    return bool(completions.vertices >> BYE & 1 and bracket.players >> completions.mate[BYE] & 1)


def _view(whole: Graph, players: int, may_leave: int, count: int) -> tuple[Graph, int]:
    """Some players, and `count` exits that stand in for everyone below. Spare exits pair with each other."""
    exits = (1 << count) - 1 << players.bit_length()
    graph = {seat: whole[seat] & players for seat in members(players & ~may_leave)}
    graph |= {seat: whole[seat] & players | exits for seat in members(may_leave)}
    graph |= {seat: may_leave | exits ^ 1 << seat for seat in members(exits)}
    return graph, exits


def _pairs(mate: Mates, players: int) -> Path:
    return [(seat, mate[seat]) for seat in members(players) if mate[seat] < seat]
