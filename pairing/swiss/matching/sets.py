"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable

Graph = dict[int, int]  # each vertex's set of neighbours
Mates = dict[int, int]  # each matched vertex's partner


def members(vertices: int) -> list[int]:
    """From the highest to the lowest."""
    found = []
    while vertices:
        vertex = vertices.bit_length() - 1
        found.append(vertex)
        vertices ^= 1 << vertex
    return found


def set_of(vertices: Iterable[int]) -> int:
    found = 0
    for vertex in vertices:
        found |= 1 << vertex
    return found


def highest(vertices: int) -> int:
    return vertices.bit_length() - 1


def lowest(vertices: int) -> int:
    return highest(vertices & -vertices)


def split(vertices: int, *partitions: Iterable[int]) -> list[int]:
    """The non-empty pieces into which the partitions cut a set."""
    pieces = [vertices] if vertices else []
    for partition in partitions:
        pieces = [common for part in partition for piece in pieces if (common := piece & part)]
    return pieces
