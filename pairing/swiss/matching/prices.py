"""A lower bound on the cost of a perfect matching.

Every vertex has a price, and no edge costs less than the prices of its ends, so the prices add up to a bound.
The difference is the edge's *slack*, and an edge without slack is *tight*. Vertices of one price are handled
together, as are the edges of one block, so the work depends on the kinds of vertex and not on their number.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from pairing.swiss.matching.sets import Graph, members

# Two sets of vertices, and the cost (not negative) of any edge between them.
# An edge in several blocks has the lowest of their costs; an edge in none is not used.
Block = tuple[int, int, int]


class Prices:
    def __init__(self, vertices: int) -> None:
        self.vertices = vertices
        self.holders = {0: vertices}  # by price
        # The blocks: their first sets, by the second set and the cost that is left for it to pay.
        self.owed: dict[tuple[int, int], int] = {}

    def charge(self, blocks: Sequence[Block]) -> None:
        """Set the costs, none of them lower than before. Doubled costs and even prices keep halves whole."""
        self.move(sum(holders for price, holders in self.holders.items() if price % 2), 0, -1)
        self.owed = defaultdict(int)
        for price, holders in self.holders.items():
            for one, other, cost in blocks:
                if other and (near := one & holders):
                    self.owed[other, 2 * cost - price] |= near

    def move(self, rising: int, falling: int, step: int) -> None:
        holders: dict[int, int] = defaultdict(int)
        owed: dict[tuple[int, int], int] = defaultdict(int)
        for part, change in ((rising, step), (falling, -step), (self.vertices ^ rising ^ falling, 0)):
            if part:
                for price, group in self.holders.items():
                    if moved := group & part:
                        holders[price + change] |= moved
                for (other, left), group in self.owed.items():
                    if moved := group & part:
                        owed[other, left - change] |= moved
        self.holders, self.owed = holders, owed

    def tight_edges(self, graph: Graph) -> Graph:
        ends: dict[int, int] = defaultdict(int)
        for (other, left), near in self.owed.items():
            if far := other & self.holders.get(left, 0):
                ends[far] |= near
        reach = ends.copy()
        for far, near in ends.items():
            reach[near] |= far
        alike = [(self.vertices, 0)]
        for near, far in reach.items():
            pieces, alike = alike, []
            for piece, reached in pieces:
                if common := piece & near:
                    alike.append((common, reached | far))
                if common != piece:
                    alike.append((piece ^ common, reached))
        return {vertex: graph[vertex] & reached for piece, reached in alike for vertex in members(piece)}

    def room(self, rising: int, falling: int, joined: Callable[[int, int], bool], limit: int | None) -> int:
        """The longest step up to `limit` that leaves no slack negative. `joined` tells if an edge exists."""
        steady = self.vertices ^ rising ^ falling
        dearest_first = sorted(self.holders.items(), reverse=True)
        for near_part, far_part, speed in ((rising, rising, 2), (rising, steady, 1), (steady, rising, 1)):
            far_ends: dict[int, list[tuple[int, int]]] = {}
            for (other, left), one in self.owed.items():
                if (near := one & near_part) and (other := other & far_part):
                    if other not in far_ends:
                        far_ends[other] = [(p, far) for p, held in dearest_first if (far := held & other)]
                    for price, far in far_ends[other]:
                        step = (left - price) // speed
                        if limit is not None and step >= limit:
                            break
                        if step > 0 and joined(near, far):
                            limit = step
        assert limit is not None, "The graph has no perfect matching."
        return limit
