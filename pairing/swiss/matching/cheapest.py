"""Cheapest perfect matchings, by Edmonds' primal-dual method.

While the tight edges hold no perfect matching, the proof of that shows which prices can rise.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pairing.swiss.matching.largest import enlarge
from pairing.swiss.matching.prices import Block, Prices
from pairing.swiss.matching.sets import Graph, Mates, highest, members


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


def cheapest(graph: Graph, vertices: int, *costs: Sequence[Block]) -> Optimum:
    """The graph must have a perfect matching.

    The last of the `costs` is the true one. Any before it are underestimates, ever less rough. Having few
    distinct values, they bring the prices close in far fewer steps.
    """
    prices = Prices(vertices)
    blossoms: _Blossoms = {}
    for blocks in costs:
        dissolving = list(blossoms.values())
        for blossom in dissolving:
            prices.move(0, blossom.vertices, blossom.price)
            dissolving += blossom.children.values()
        prices.charge(blocks)
        tight, mate, blossoms = _raise_prices(graph, prices)
    return Optimum(tight, _open(tight, mate, blossoms), mate)


def _raise_prices(graph: Graph, prices: Prices) -> tuple[Graph, Mates, _Blossoms]:
    """Until the tight edges match everything, with each blossom counting as one vertex."""
    blossoms: _Blossoms = {}
    tight: Graph = {}
    mate: Mates = {}
    single = prices.vertices
    while True:
        before, tight = tight, prices.tight_edges(graph)
        # A blossom's own price is counted in those of its vertices, but does not bear on the edges inside it.
        for blossom in blossoms.values():
            inside, outside = blossom.vertices, ~blossom.vertices
            for vertex in members(inside):
                tight[vertex] = tight[vertex] & outside | before[vertex] & inside
        shrunk, nodes = _shrink(tight, prices.vertices, blossoms)
        forest = enlarge(shrunk, mate, nodes, single)
        single = forest.roots
        if not single:
            return tight, mate, blossoms

        for base, cycle in forest.blossoms.items():
            children = {child: blossoms.pop(child) for child in list(blossoms) if cycle >> child & 1}
            blossoms[base] = _Blossom(cycle, children)
        outer, inner = _spread(forest.outer, blossoms), _spread(forest.inner, blossoms)
        to_nil = min((blossom.price for base, blossom in blossoms.items() if inner >> base & 1), default=None)
        step = prices.room(outer, inner, partial(_joined, graph, blossoms), to_nil)
        prices.move(outer, inner, step)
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


def _joined(graph: Graph, blossoms: _Blossoms, near: int, far: int) -> bool:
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
