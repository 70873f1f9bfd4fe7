"""The perfect matchings that are still in the running, narrowed down one wish at a time."""

from collections.abc import Iterable, Sequence

from pairing.swiss.matching.cheapest import cheapest
from pairing.swiss.matching.largest import Forest, Path, enlarge, follow, match_greedily, search
from pairing.swiss.matching.prices import Block
from pairing.swiss.matching.sets import Graph, Mates, highest, members, set_of, split


class Options:
    """All perfect matchings of `vertices` in `graph` that leave each of the `odd_sets` by just one edge.

    `mate` is always one of them. A wish is granted by bending it along an alternating path, and a wish that
    fails prunes the graph, so that others like it are not tried.
    """

    def __init__(
        self, graph: Graph, vertices: int, mate: Mates | None = None, odd_sets: Sequence[int] = ()
    ) -> None:
        """Without a `mate`, the first thing to do is `minimise`, which finds one."""
        self.graph = graph
        self.vertices = vertices
        self.mate = mate or {}
        self.odd_sets = odd_sets

    def copy(self) -> "Options":
        return Options(self.graph.copy(), self.vertices, self.mate.copy(), self.odd_sets)

    def minimise(self, *costs: Sequence[Block]) -> None:
        """Keep only the cheapest by the last of the `costs`. See `cheapest` for the others."""
        if self.odd_sets:
            dearest = max(cost for _, _, cost in costs[-1])
            toll = 1 << (self.vertices.bit_count() * dearest).bit_length()
            costs = tuple(self._with_tolls(blocks, toll) for blocks in costs)
        self.graph, self.odd_sets, self.mate = cheapest(self.graph, self.vertices, *costs)

    def insist(self, vertex: int, wanted: int) -> bool:
        """Keep those that match a vertex with any of the `wanted`. If there are none, keep all and say no."""
        if not wanted >> self.mate[vertex] & 1 and (choices := self._bend(vertex, wanted)):
            self._rank(vertex, [choices])
        if not wanted >> self.mate[vertex] & 1:
            return False
        self.forbid(1 << vertex, self.graph[vertex] & self.vertices & ~wanted)
        return True

    def settle_highest(self, vertex: int, wanted: int) -> int:
        """Settle a vertex with the highest of the `wanted` that it can have. It must be able to have one."""
        first = highest(self.graph[vertex] & wanted & self.vertices)
        if self.mate[vertex] != first and (choices := self._bend(vertex, wanted)):
            self._rank(vertex, [1 << choice for choice in members(choices)])
        return self.settle(vertex)

    def settle(self, vertex: int) -> int:
        """Take a vertex and its present mate out of the graph. Returns the mate."""
        partner = self.mate[vertex]
        pair = 1 << vertex | 1 << partner
        self.vertices ^= pair
        if self.odd_sets:
            still_odd = []
            for odd_set in self.odd_sets:
                if (odd_set & pair).bit_count() == 1:
                    self.forbid(odd_set & self.vertices, self.vertices & ~odd_set)
                else:
                    still_odd.append(odd_set & self.vertices)
            self.odd_sets = still_odd
        return partner

    def try_pairs(self, pairs: Path) -> bool:
        """Try to make `mate` hold these edges. With odd sets about, it may fail though it is possible."""
        taken = [vertex for pair in pairs for vertex in pair]
        rest = self.vertices ^ set_of(taken)
        mate = self.mate.copy()
        follow(pairs, mate)
        return self._adopt(self.graph, mate, rest, set_of(map(self.mate.__getitem__, taken)) & rest)

    def try_across(self, near: int, far: int) -> bool:
        """Try to keep only those that match all of `near` into `far`, and no two of `far` with each other.

        With odd sets about, this may fail though it is possible.
        """
        graph, mate, both = self.graph.copy(), self.mate.copy(), near | far
        single = 0
        for vertex in members(self.vertices & ~both):
            graph[vertex] &= ~near
            single |= (both >> mate[vertex] & 1) << vertex
        for side, allowed in ((near, far), (far, self.vertices ^ far)):
            for vertex in members(side):
                graph[vertex] &= allowed
        # Matched afresh, highest with highest, most vertices get the mate that they will wish for.
        single |= match_greedily(graph, mate, both)
        return self._adopt(graph, mate, self.vertices, single)

    def _adopt(self, graph: Graph, mate: Mates, vertices: int, single: int) -> bool:
        if enlarge(graph, mate, vertices, single).roots:
            return False
        if any(_leaving(odd_set, members(odd_set), mate) > 1 for odd_set in self.odd_sets):
            return False
        self.graph, self.mate = graph, mate
        return True

    def _bend(self, vertex: int, wanted: int) -> int:
        """Match a vertex with the highest of the `wanted` that a path can give it, if it can have any.

        Paths know nothing of odd sets. If one is in the way, this returns the choices that are still open.
        """
        choices = self.graph[vertex] & wanted & self.vertices
        if not choices or self._switch(vertex, choices.bit_length() - 1):
            return 0
        # The obstacle is sought from both ends, as either may show that many other edges are useless too.
        self._prune(highest(choices))
        choices &= self.graph[vertex]
        choices = choices and choices & self._prune(vertex)
        return 0 if not choices or self._switch(vertex, highest(choices)) else choices

    def _rank(self, vertex: int, choices: list[int]) -> None:
        """Keep those that match a vertex into the earliest of these sets."""
        others = self.vertices ^ 1 << vertex
        ranking = [(1 << vertex, choice, rank) for rank, choice in enumerate([*choices, others])]
        self.minimise([*ranking, (others, others, 0)])

    def _switch(self, one: int, other: int) -> bool:
        """Try to match two neighbours, by finding a path between the mates that they leave."""
        mate = self.mate
        left, other_left = mate[one], mate[other]
        if left == other:
            return True
        if self.graph[left] >> other_left & 1:
            path = [(left, other_left)]
        else:
            found = search(self.graph, mate, self.vertices ^ (1 << one | 1 << other), left, 1 << other_left)
            if isinstance(found, Forest):
                return False
            path = found
        path.append((one, other))
        for odd_set in self.odd_sets:
            if any((odd_set >> near ^ odd_set >> far) & 1 for near, far in path):
                new: Mates = {}
                follow(path, new)
                if _leaving(odd_set, new, new) > _leaving(odd_set, new, mate):
                    return False
        follow(path, mate)
        return True

    def _prune(self, vertex: int) -> int:
        """The vertices that the others can spare for this one. Drops edges that the search shows useless."""
        tree = search(self.graph, self.mate, self.vertices ^ 1 << vertex, self.mate[vertex], 0)
        assert isinstance(tree, Forest)
        # The outer vertices need every inner one, and this one too.
        self.forbid(tree.inner | 1 << vertex, self.vertices ^ tree.outer)
        return tree.outer

    def forbid(self, one: int, other: int) -> None:
        graph = self.graph
        for side, kept in ((one, ~other), (other, ~one)):
            for vertex in members(side):
                graph[vertex] &= kept

    def _with_tolls(self, blocks: Sequence[Block], toll: int) -> list[Block]:
        """The blocks, with a toll on leaving an odd set. It has to outweigh every other cost."""
        cells = split(self.vertices, *[(odd_set, ~odd_set) for odd_set in self.odd_sets])
        within = [
            (cell, set_of(index for index, odd_set in enumerate(self.odd_sets) if odd_set & cell))
            for cell in cells
        ]
        return [
            (near, far, cost + toll * (near_sets ^ far_sets).bit_count())
            for one, other, cost in blocks
            for near_cell, near_sets in within
            if (near := one & near_cell)
            for far_cell, far_sets in within
            if (far := other & far_cell)
        ]


def _leaving(odd_set: int, vertices: Iterable[int], mate: Mates) -> int:
    """How many of these vertices lie in the set and are matched outside it."""
    return sum(odd_set >> vertex & ~(odd_set >> mate[vertex]) & 1 for vertex in vertices)
