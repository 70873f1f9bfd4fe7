"""Largest matchings, by Edmonds' blossom search. One search takes about one step for each vertex."""

from collections import deque
from typing import NamedTuple

from pairing.swiss.matching.sets import Graph, Mates, members

Path = list[tuple[int, int]]  # the new pairs that an augmenting path makes


class Forest(NamedTuple):
    """The proof that a matching cannot grow.

    Outer vertices have no neighbours except inner ones and those in their own blossom. Each root stands for
    one more odd piece of outer vertices than there are inner vertices to serve them.
    """

    roots: int
    outer: int  # exactly the vertices that some largest matching leaves out
    inner: int
    blossoms: dict[int, int]  # the pieces of more than one vertex, by their base


def enlarge(graph: Graph, mate: Mates, vertices: int, single: int) -> Forest:
    """Match as many of the `single` vertices as possible, rearranging the other `vertices` as needed."""
    single = match_greedily(graph, mate, single)
    roots = outer = inner = 0
    blossoms: dict[int, int] = {}
    while single:
        root = single.bit_length() - 1
        single ^= 1 << root
        if not graph[root] & vertices:
            roots |= 1 << root
            continue
        found = search(graph, mate, vertices, root, single)
        if isinstance(found, Forest):
            roots |= found.roots
            outer |= found.outer
            inner |= found.inner
            blossoms |= found.blossoms
            vertices ^= found.outer | found.inner
        else:
            single ^= 1 << found[0][1]
            follow(found, mate)
    return Forest(roots, outer | roots, inner, blossoms)


def left_over(graph: Graph, vertices: int) -> int:
    """How many of these vertices a largest matching among them leaves out."""
    mate: Mates = {}
    single = match_greedily(graph, mate, vertices)
    if single.bit_count() > 1:
        single = enlarge(graph, mate, vertices, single).roots
    return single.bit_count()


def match_greedily(graph: Graph, mate: Mates, single: int) -> int:
    """Match each vertex with the next that it can have. Returns those left: hardly any in a dense graph."""
    left = 0
    while single:
        vertex = single.bit_length() - 1
        single ^= 1 << vertex
        if free := graph[vertex] & single:
            partner = free.bit_length() - 1
            mate[vertex], mate[partner] = partner, vertex
            single ^= 1 << partner
        else:
            left |= 1 << vertex
    return left


def follow(path: Path, mate: Mates) -> None:
    for one, other in path:
        mate[one], mate[other] = other, one


def search(graph: Graph, mate: Mates, vertices: int, root: int, goals: int) -> Path | Forest:
    """Find an augmenting path from `root` to one of the `goals`, which ends the path's first pair."""
    came_from: dict[int, int] = {}
    merged_into: dict[int, int] = {}
    blossoms: dict[int, int] = {}

    def path_from(vertex: int) -> Path:
        path = [(vertex, (graph[vertex] & goals).bit_length() - 1)]
        while vertex != root:
            freed = mate[vertex]
            vertex = came_from[freed]
            path.append((vertex, freed))
        return path

    def base_of(vertex: int) -> int:
        base = vertex
        while base in merged_into:
            base = merged_into[base]
        if base != vertex:
            merged_into[vertex] = base
        return base

    def shrink(one: int, other: int) -> int:
        """Merge the odd cycle that an edge between two outer vertices closes. Returns its vertices."""
        seen = set()
        base, waiting = base_of(one), base_of(other)
        while base not in seen:
            if base != root:
                seen.add(base)
                base = base_of(came_from[mate[base]])
            elif waiting == root:
                break
            base, waiting = waiting, base
        cycle = blossoms.get(base, 1 << base)
        for vertex, across in ((one, other), (other, one)):
            while base_of(vertex) != base:
                came_from[vertex] = across
                across = mate[vertex]
                for step in (vertex, across):
                    if step not in merged_into:
                        merged_into[step] = base
                        cycle |= blossoms.pop(step, 1 << step)
                vertex = came_from[across]
        blossoms[base] = cycle
        return cycle

    if graph[root] & goals:
        return path_from(root)
    outer = 1 << root
    unseen = reachable = vertices & ~(goals | outer)
    growing = deque([root])
    grown: list[int] = []
    cut, stride = root, vertices.bit_length() * 5 // 13 + 1
    while growing or grown:
        # Vertices take turns to add one branch each, from all over the range: that reaches every sort early.
        while growing:
            vertex = growing.popleft()
            if fresh := graph[vertex] & unseen:
                cut = (cut + stride) % fresh.bit_length()
                step = (fresh & (2 << cut) - 1 or fresh).bit_length() - 1
                came_from[step] = vertex
                tip = mate[step]
                if graph[tip] & goals:
                    return path_from(tip)
                unseen ^= 1 << step | 1 << tip
                outer |= 1 << tip
                growing.append(tip)
                growing.append(vertex)
            else:
                grown.append(vertex)
        vertex = grown.pop()
        while (across := graph[vertex] & outer) and (across := across & ~blossoms.get(base_of(vertex), 0)):
            cycle = shrink(vertex, across.bit_length() - 1)
            for promoted in members(cycle & ~outer):
                if graph[promoted] & goals:
                    return path_from(promoted)
                growing.append(promoted)
            outer |= cycle
    return Forest(1 << root, outer, reachable & ~(unseen | outer), blossoms)
