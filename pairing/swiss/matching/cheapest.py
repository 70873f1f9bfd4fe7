"""Cheapest perfect matchings, by Edmonds' primal-dual method, with costs given for whole blocks of edges.

Every vertex has a price, and no edge costs less than the prices of its ends, so the prices add up to a lower
bound. An edge that costs exactly as much is *tight*. While the tight edges hold no perfect matching, the
proof of that shows how to raise the bound. Vertices of one price move together, so a few rounds of this do
however large the graph is.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pairing.swiss.matching.largest import enlarge
from pairing.swiss.matching.sets import Graph, Mates, highest, members

# Two sets of vertices, and the cost (not negative) of any edge between them.
# An edge in several blocks has the lowest of their costs; an edge in none is not used.
Block = tuple[int, int, int]


class Optimum(NamedTuple):
    """The cheapest matchings are those that use only tight edges and leave each odd set by just one edge."""

    tight: Graph
    odd_sets: list[int]
    mate: Mates  # one of them


class _Blossom:
    """An odd set that counts as one vertex while it has a price of its own. It is known by its base."""

    def __init__(self, nodes: int, children: dict[int, "_Blossom"]) -> None:
        self.nodes = nodes  # plain vertices, and the bases of the children
        self.children = children
        self.vertices = _spread(nodes, children)
        self.price = 0


_Blossoms = dict[int, _Blossom]


def cheapest(graph: Graph, vertices: int, blocks: Sequence[Block]) -> Optimum:
    """The graph must have a perfect matching."""
    # Doubling keeps every price whole.
    blocks = [(one, other, 2 * cost) for one, other, cost in blocks if one and other]
    priced = {0: vertices}
    blossoms: _Blossoms = {}
    tight: Graph = {}
    mate: Mates = {}
    single = vertices
    while True:
        tight = _tight_edges(graph, vertices, blocks, priced, blossoms, tight)
        shrunk, nodes = _shrink(tight, vertices, blossoms)
        forest = enlarge(shrunk, mate, nodes, single)
        single = forest.roots
        if not single:
            return Optimum(tight, _open(tight, mate, blossoms), mate)

        for base, cycle in forest.blossoms.items():
            children = {child: blossoms.pop(child) for child in list(blossoms) if cycle >> child & 1}
            blossoms[base] = _Blossom(cycle, children)
        outer, inner = _spread(forest.outer, blossoms), _spread(forest.inner, blossoms)
        step = min(_limits(graph, blocks, priced, blossoms, outer, inner))

        before, priced = priced, {}
        for part, change in ((outer, step), (inner, -step), (~(outer | inner), 0)):
            for price, holders in before.items():
                if moved := holders & part:
                    priced[price + change] = priced.get(price + change, 0) | moved
        for base, blossom in list(blossoms.items()):
            blossom.price += step * ((outer >> base & 1) - (inner >> base & 1))
            if not blossom.price:
                del blossoms[base]
                blossoms |= blossom.children
                single |= blossom.nodes | 1 << mate[base]


def _spread(nodes: int, blossoms: _Blossoms) -> int:
    """The vertices that these nodes stand for."""
    for base, blossom in blossoms.items():
        if nodes >> base & 1:
            nodes |= blossom.vertices
    return nodes


def _tight_edges(
    graph: Graph,
    vertices: int,
    blocks: Sequence[Block],
    priced: dict[int, int],
    blossoms: _Blossoms,
    before: Graph,
) -> Graph:
    reach: dict[int, int] = {}
    for price, holders in priced.items():
        for one, other, cost in blocks:
            if (near := one & holders) and (far := other & priced.get(cost - price, 0)):
                reach[near] = reach.get(near, 0) | far
                reach[far] = reach.get(far, 0) | near
    alike = [(vertices, 0)]
    for near, far in reach.items():
        pieces, alike = alike, []
        for piece, reached in pieces:
            if common := piece & near:
                alike.append((common, reached | far))
            if common != piece:
                alike.append((piece ^ common, reached))
    tight = {vertex: graph[vertex] & reached for piece, reached in alike for vertex in members(piece)}
    # A blossom's own price is counted in those of its vertices, but does not bear on the edges inside it.
    for blossom in blossoms.values():
        inside, outside = blossom.vertices, ~blossom.vertices
        for vertex in members(inside):
            tight[vertex] = tight[vertex] & outside | before[vertex] & inside
    return tight


def _shrink(tight: Graph, vertices: int, blossoms: _Blossoms) -> tuple[Graph, int]:
    """The graph in which each blossom is just its base, and the nodes of that graph."""
    if not blossoms:
        return tight, vertices
    shrunk = tight.copy()
    nodes = vertices
    for base, blossom in blossoms.items():
        around = 0
        for vertex in members(blossom.vertices):
            around |= tight[vertex]
        shrunk[base] = around & ~blossom.vertices
        nodes ^= blossom.vertices ^ 1 << base
    for base, blossom in blossoms.items():
        for node in members(nodes ^ 1 << base):
            if shrunk[node] & blossom.vertices:
                shrunk[node] |= 1 << base
    return shrunk, nodes


def _limits(
    graph: Graph, blocks: Sequence[Block], priced: dict[int, int], blossoms: _Blossoms, outer: int, inner: int
) -> list[int]:
    """How far outer prices can rise and inner ones fall: until a blossom's is nil, or an edge gets tight."""
    limits = [blossom.price for base, blossom in blossoms.items() if inner >> base & 1]
    rising = [(price, common) for price, holders in priced.items() if (common := holders & outer)]
    steady = [(price, common) for price, holders in priced.items() if (common := holders & ~(outer | inner))]
    slacks = []
    for one, other, cost in blocks:
        for price, holders in rising:
            if near := one & holders:
                slacks += [((cost - price - p) >> 1, near, far) for p, h in rising if (far := other & h)]
                slacks += [(cost - price - p, near, far) for p, h in steady if (far := other & h)]
            if one != other and (near := other & holders):
                slacks += [(cost - price - p, near, far) for p, h in steady if (far := one & h)]
    for slack, near, far in sorted(slacks):
        if slack > 0 and _joined(graph, near, far, blossoms):
            return [*limits, slack]
    return limits


def _joined(graph: Graph, near: int, far: int, blossoms: _Blossoms) -> bool:
    """Whether an edge that lies in no blossom runs between two sets."""
    if near.bit_count() > far.bit_count():
        near, far = far, near
    pieces = []
    for blossom in blossoms.values():
        pieces.append((near & blossom.vertices, far & ~blossom.vertices))
        near &= ~blossom.vertices
    for starts, ends in (*pieces, (near, far)):
        while starts and ends:
            vertex = highest(starts)
            if graph[vertex] & ends:
                return True
            starts ^= 1 << vertex
    return False


def _open(tight: Graph, mate: Mates, blossoms: _Blossoms) -> list[int]:
    """Turn a perfect matching of nodes into one of vertices. Returns every blossom's set of vertices."""
    odd_sets = []
    entered = _enter(tight, mate, blossoms)
    while entered:
        blossom, entry = entered.pop()
        odd_sets.append(blossom.vertices)
        rest = blossom.vertices ^ 1 << entry
        others = {}
        for base, child in blossom.children.items():
            if child.vertices >> entry & 1:
                entered.append((child, entry))
                rest &= ~child.vertices
            else:
                others[base] = child
        shrunk, nodes = _shrink(tight, rest, others)
        enlarge(shrunk, mate, nodes, nodes)
        entered += _enter(tight, mate, others)
    return odd_sets


def _enter(tight: Graph, mate: Mates, blossoms: _Blossoms) -> list[tuple[_Blossom, int]]:
    """Choose the real edge by which each of these blossoms is matched. Returns where each is entered."""
    entries: dict[int, int] = {}
    for base, partner in [(base, mate[base]) for base in blossoms]:
        if base not in entries:
            far = _spread(1 << partner, blossoms)
            entry = next(vertex for vertex in members(blossoms[base].vertices) if tight[vertex] & far)
            across = highest(tight[entry] & far)
            mate[entry], mate[across] = across, entry
            entries[base], entries[partner] = entry, across
    return [(blossom, entries[base]) for base, blossom in blossoms.items()]
