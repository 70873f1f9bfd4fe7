from itertools import combinations
from random import Random

import networkx
import pytest

from pairing.swiss.matching.largest import enlarge
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.sets import members, set_of


def as_sets(size, edges):
    graph = dict.fromkeys(range(size), 0)
    for one, other in edges:
        graph[one] |= 1 << other
        graph[other] |= 1 << one
    return graph


def random_costs(random, size, dearest):
    """Of a graph that has a perfect matching."""
    density, order = random.choice((0.1, 0.3, 0.8)), random.sample(range(size), size)
    edges = {edge for edge in combinations(range(size), 2) if random.random() < density}
    edges |= {tuple(sorted(edge)) for edge in zip(order[::2], order[1::2], strict=True)}
    return {edge: random.randint(0, dearest) for edge in sorted(edges)}


def blocks(costs, grain=1):
    return [(1 << one, 1 << other, cost - cost % grain) for (one, other), cost in costs.items()]


def edges_of(mate):
    return {(one, other) for one, other in mate.items() if one < other}


def perfect_matchings(vertices, edges):
    if not vertices:
        return [set()]
    first, *others = vertices
    return [
        {(first, other), *rest}
        for other in others
        if (first, other) in edges
        for rest in perfect_matchings([vertex for vertex in others if vertex != other], edges)
    ]


@pytest.mark.parametrize("size", [0, 1, 9, 500])
def test_members_are_listed_from_the_highest(size):
    for count in (0, size // 20, size // 2, size):
        chosen = Random(count).sample(range(size), count)
        assert members(set_of(chosen)) == sorted(chosen, reverse=True)


def test_largest_matchings_are_as_large_as_those_of_networkx():
    for seed in range(150):
        random = Random(seed)
        size = random.randint(1, 40)
        theirs = networkx.gnp_random_graph(size, random.choice((1, 2, 4)) / size, seed)
        mate, everyone = {}, (1 << size) - 1
        left = enlarge(as_sets(size, theirs.edges), mate, everyone, everyone).roots
        assert networkx.is_matching(theirs, edges_of(mate))
        assert size - left.bit_count() == len(mate) == 2 * len(networkx.max_weight_matching(theirs))


@pytest.mark.parametrize("grains", [(1,), (64, 8, 1)])
def test_cheapest_matchings_cost_what_those_of_networkx_do(grains):
    for seed in range(100):
        random = Random(seed)
        size = 2 * random.randint(1, 14)
        costs = random_costs(random, size, random.choice((3, 200, 10**12)))
        options = Options(as_sets(size, costs), (1 << size) - 1)
        options.minimise(*(blocks(costs, grain) for grain in grains))
        theirs = networkx.Graph((*edge, {"weight": cost}) for edge, cost in costs.items())
        assert networkx.is_perfect_matching(theirs, edges_of(options.mate))
        least = sum(costs[min(edge), max(edge)] for edge in networkx.min_weight_matching(theirs))
        assert sum(costs[edge] for edge in edges_of(options.mate)) == least, seed


def test_options_narrow_down_exactly_as_a_list_of_all_matchings_does():
    with_odd_sets = 0
    for seed in range(1500):
        random = Random(seed)
        size = 2 * random.randint(2, 5)
        first = random_costs(random, size, 3)
        options, left = Options(as_sets(size, first), (1 << size) - 1), perfect_matchings(range(size), first)
        for costs in (first, {edge: random.random() < 0.2 for edge in first})[: 1 + seed % 2]:
            options.minimise(blocks(costs))
            totals = [sum(costs[edge] for edge in matching) for matching in left]
            left = [matching for matching, total in zip(left, totals, strict=True) if total == min(totals)]
        with_odd_sets += bool(options.odd_sets)
        while options.vertices:
            vertex = random.choice(members(options.vertices))
            partners = [next(sum(edge) - vertex for edge in matching if vertex in edge) for matching in left]
            if random.random() < 0.5:
                chosen = {options.settle_highest(vertex, options.vertices)}
                assert chosen == {max(partners)}, seed
            else:
                chosen = set(random.sample(range(size), size // 2))
                assert options.insist(vertex, set_of(chosen)) == bool(chosen & set(partners)), seed
            left = [
                matching for matching, other in zip(left, partners, strict=True) if other in chosen
            ] or left
    assert with_odd_sets > 50
