"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable
from itertools import compress

Graph = dict[int, int]  # each vertex's set of neighbours
Mates = dict[int, int]  # each matched vertex's partner

_BITS = bytes.maketrans(b"01", b"\0\1")


def members(vertices: int) -> list[int]:
    """From the highest to the lowest."""
    if vertices.bit_count() > 4 + vertices.bit_length() // 8:  # quicker to read every digit
        return list(compress(range(highest(vertices), -1, -1), f"{vertices:b}".encode().translate(_BITS)))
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


def split(vertices: int, *partitions: Iterable[int]) -> list[int]:
    """The non-empty pieces into which the partitions cut a set."""
    pieces = [vertices] if vertices else []
    for partition in partitions:
        pieces = [common for part in partition for piece in pieces if (common := piece & part)]
    return pieces
