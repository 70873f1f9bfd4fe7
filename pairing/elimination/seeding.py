"""Putting entrants in seed order: by lot, or from the groups of an earlier stage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random
from typing import TypeVar

from pairing.elimination.slots import Slots, meeting_round

T = TypeVar("T")

Seats = list[int]  # one group's positions, by rank in the group


def draw_lots(entrants: Sequence[T], lot: int, protected: int = 0) -> list[T]:
    """The first `protected` keep their seeds and the rest are shuffled, alike for the same lot number."""
    # Python promises a stable sequence across versions for random(), and not for shuffle().
    generator = Random(lot)
    return [*entrants[:protected], *sorted(entrants[protected:], key=lambda _entrant: generator.random())]


def seed_qualifiers(groups: Sequence[Sequence[T]], slots: Slots) -> list[T]:
    """Seed all group winners, then all runners-up and so on, with group-mates meeting as late as possible.

    Each group lists its qualifiers from the best, and `slots` is the bracket for all of them.
    """
    seed_at = {position: seed for position, seed in enumerate(slots) if seed}
    seats = _deal([len(group) for group in groups], sorted(seed_at, key=seed_at.__getitem__))
    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(len(groups)), 2):
            shared = _share_out(seats[a], seats[b])
            if _clashes(shared) < _clashes((seats[a], seats[b])):
                seats[a], seats[b] = shared
                improved = True
    by_seed = {
        seed_at[position]: qualifier
        for group, positions in zip(groups, seats, strict=True)
        for qualifier, position in zip(group, positions, strict=True)
    }
    return [by_seed[seed] for seed in sorted(by_seed)]


def _deal(sizes: Sequence[int], positions: list[int]) -> list[Seats]:
    """Rank by rank, each group takes the position of that rank that is farthest from those it has."""
    seats: list[Seats] = [[] for _size in sizes]
    for rank in range(max(sizes)):
        takers = [own for own, size in zip(seats, sizes, strict=True) if size > rank]
        free, positions = positions[: len(takers)], positions[len(takers) :]
        for own in takers:
            own.append(max(free, key=lambda position: sorted(meeting_round(position, p) for p in own)))
            free.remove(own[-1])
    return seats


def _clashes(groups: Iterable[Seats]) -> list[int]:
    """How many pairs of group-mates could meet by each round, from the first."""
    groups = list(groups)
    rounds = max((position.bit_length() for seats in groups for position in seats), default=0)
    return [
        sum(n * (n - 1) // 2 for seats in groups for n in Counter(p >> level for p in seats).values())
        for level in range(1, rounds)
    ]


def _share_out(a: Seats, b: Seats) -> tuple[Seats, Seats]:
    """Exchange positions of equal rank so that two groups share every part of the bracket evenly.

    Tie each position to the other of its rank, and to its nearest untied neighbour in the bracket. The ties
    form chains, and dealing along each chain to the two groups in turn splits every tie. With groups of one
    size, repeating this for all pairs of groups ends with the best spread that there is.
    """
    neighbour: dict[int, int] = {}
    loose, level = a + b, 0
    while len(loose) > 1:
        level += 1
        alone: dict[int, int] = {}
        for position in loose:
            if (other := alone.pop(position >> level, None)) is None:
                alone[position >> level] = position
            else:
                neighbour[position], neighbour[other] = other, position
        loose = list(alone.values())

    ranks = list(zip(a, b, strict=False))
    same_rank = {**dict(ranks), **{theirs: ours for ours, theirs in ranks}}
    # The larger group's last positions have no counterpart to exchange with, so their chains come first.
    fixed = {**dict.fromkeys(a[len(b) :], True), **dict.fromkeys(b[len(a) :], False)}
    in_a = dict(fixed)
    for start in [*fixed, *a]:
        in_a.setdefault(start, True)
        chain = [start]
        for position in chain:
            for tied in (same_rank.get(position), neighbour.get(position)):
                if tied is not None and tied not in in_a:
                    in_a[tied] = not in_a[position]
                    chain.append(tied)
    dealt = [(ours, theirs) if in_a[ours] else (theirs, ours) for ours, theirs in ranks]
    return [ours for ours, _ in dealt] + a[len(b) :], [theirs for _, theirs in dealt] + b[len(a) :]
