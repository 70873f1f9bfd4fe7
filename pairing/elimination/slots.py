"""The first column of a bracket: its size, where the byes are, and who sits where.

A *slot* is a number from 1 to the size. A *position* counts from 0 at the top of the drawing.
"""

from bisect import insort
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from pairing.message import Refusal, _

MIN_ENTRANTS = 2
MAX_ENTRANTS = 1024

Slots = tuple[int | None, ...]  # the seed at each position, or None for a bye


class Variant(StrEnum):
    BASE = "base"
    DISTRIBUTED = "a"
    MIRRORED = "b"
    BOTTOM_LOADED = "c"


class Seating(StrEnum):
    SEED = "seed"
    ORDER = "order"


# The formats that the Slovak competition rules (Súťažný poriadok) name.
SLOVAK_FORMATS = {
    **{f"{n}": (n, Variant.BASE) for n in range(5, 17)},
    **{f"{n}a": (n, Variant.DISTRIBUTED) for n in range(9, 16)},
    **{f"{n}b": (n, Variant.MIRRORED) for n in (9, 10, 11, 13, 14)},
    "10c": (10, Variant.BOTTOM_LOADED),
}


def slovak_name(entrants: int, variant: Variant) -> str | None:
    """A name such as "10b", where the Slovak rules have this format."""
    return next((name for name, shape in SLOVAK_FORMATS.items() if shape == (entrants, variant)), None)


def size_for(entrants: int) -> int:
    """The smallest power of two that holds them."""
    if not MIN_ENTRANTS <= entrants <= MAX_ENTRANTS:
        raise Refusal(
            _(
                "A bracket takes %(least)s to %(most)s entrants, not %(count)s.",
                least=MIN_ENTRANTS,
                most=MAX_ENTRANTS,
                count=entrants,
            )
        )
    return 1 << (entrants - 1).bit_length()


def canonical_order(size: int) -> list[int]:
    """Slot numbers from top to bottom: 1 8 4 5 2 7 3 6."""
    order = [1]
    while (doubled := 2 * len(order)) <= size:
        order = [slot for x in order for slot in (x, doubled + 1 - x)]
    return order


def bye_slots(entrants: int, variant: Variant) -> set[int]:
    size = size_for(entrants)
    order = canonical_order(size)
    half = size // 2
    match variant:
        case Variant.BASE:
            queue = list(range(size, 0, -1))
        case Variant.DISTRIBUTED:
            queue = [slot for pair in zip(order[:half], order[half:], strict=True) for slot in pair]
        case Variant.MIRRORED:
            queue = [slot for low in range(1, half + 1) for slot in (size + 1 - low, low)]
        case Variant.BOTTOM_LOADED:
            queue = order[::-1]
    return set(queue[: size - entrants])


def distinct_variants(entrants: int) -> list[Variant]:
    """The variants worth offering: those with byes of their own, or with a Slovak name."""
    first_with: dict[frozenset[int], Variant] = {}
    return [
        variant
        for variant in Variant
        if first_with.setdefault(frozenset(bye_slots(entrants, variant)), variant) is variant
        or slovak_name(entrants, variant)
    ]


def seat(entrants: int, variant: Variant = Variant.BASE, seating: Seating = Seating.SEED) -> Slots:
    byes = bye_slots(entrants, variant)
    taken = [slot not in byes for slot in canonical_order(size_for(entrants))]
    positions = [p for p, used in enumerate(taken) if used] if seating is Seating.ORDER else _by_seed(taken)
    seed_at = {position: seed for seed, position in enumerate(positions, 1)}
    return tuple(seed_at.get(position) for position in range(len(taken)))


def meeting_round(position: int, other: int) -> int:
    """The round in which two positions meet if both keep winning."""
    return (position ^ other).bit_length()


def wins_needed(slots: Slots) -> dict[int, int]:
    """How many matches each seed must win to get through the winners' side."""
    wins = _path_lengths([seed is not None for seed in slots])
    return dict(sorted((seed, count) for seed, count in zip(slots, wins, strict=True) if seed))


def _path_lengths(taken: Sequence[bool]) -> list[int]:
    lengths = [0] * len(taken)
    parts = list(taken)
    for level in range(len(taken).bit_length() - 1):
        for position in range(len(taken)):
            lengths[position] += parts[(position >> level) ^ 1]
        parts = [upper or lower for upper, lower in zip(parts[::2], parts[1::2], strict=True)]
    return lengths


class _Vacancy(NamedTuple):
    """The best position in a part of the bracket where nobody sits yet. The better vacancy sorts first."""

    wins: int
    earliness: int  # minus the part's level: the larger the part, the later it meets a better seed
    rival_strength: int  # minus the seed that it would meet then
    position: int


def _by_seed(taken: Sequence[bool]) -> list[int]:
    """Each seed's position. Seeds choose in turn: the shortest path, then the latest and weakest rival."""
    size = len(taken)
    wins = _path_lengths(taken)
    vacancies: list[_Vacancy] = []

    def offer(start: int, level: int, rival: int) -> None:
        if free := [p for p in range(start, start + (1 << level)) if taken[p]]:
            best = min(free, key=wins.__getitem__)
            insort(vacancies, _Vacancy(wins[best], -level, -rival, best))

    quarters = {4 * position // size for position in range(size) if taken[position]}
    kept_apart = 4 if len(quarters) == 4 else 2
    offer(0, size.bit_length() - 1, 0)
    positions: list[int] = []
    while vacancies:
        seed = len(positions) + 1
        chosen = min(vacancies, key=lambda v: v.earliness) if seed <= kept_apart else vacancies[0]
        vacancies.remove(chosen)
        positions.append(chosen.position)
        for level in range(-chosen.earliness):
            offer(((chosen.position >> level) ^ 1) << level, level, seed)
    return positions
