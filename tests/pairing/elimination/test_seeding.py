from collections import Counter
from itertools import combinations, permutations, product

import pytest

from pairing.elimination.seeding import draw_lots, seed_qualifiers
from pairing.elimination.slots import meeting_round, seat


def test_a_lot_can_be_repeated_and_spares_the_protected_seeds():
    drawn = draw_lots(range(1, 21), lot=7, protected=4)
    assert drawn == draw_lots(range(1, 21), lot=7, protected=4) != draw_lots(range(1, 21), lot=8, protected=4)
    assert drawn[:4] == [1, 2, 3, 4]
    assert sorted(drawn) == list(range(1, 21))


def seeded(sizes):
    groups = [[(group, rank) for rank in range(size)] for group, size in enumerate(sizes)]
    return seed_qualifiers(groups, seat(sum(sizes)))


def meetings_by_round(order):
    slots = seat(len(order))
    placed = [(position, order[seed - 1][0]) for position, seed in enumerate(slots) if seed]
    rounds = Counter(meeting_round(p, q) for (p, a), (q, b) in combinations(placed, 2) if a == b)
    return [rounds[number] for number in range(1, len(slots).bit_length())]


def test_one_group_is_seeded_in_its_own_order():
    assert seed_qualifiers(["abcde"], seat(5)) == list("abcde")


def test_two_groups_cross_over():
    assert seed_qualifiers([["A1", "A2"], ["B1", "B2"]], seat(4)) == ["A1", "B1", "A2", "B2"]


@pytest.mark.parametrize(
    "sizes", [(2, 2, 2), (3, 3), (3, 3, 3), (4, 4, 4), (2,) * 5, (3,) * 4, (3, 2, 2), (4, 3, 3), (3, 2, 1, 0)]
)
def test_no_other_seeding_by_rank_keeps_group_mates_apart_for_longer(sizes):
    order = seeded(sizes)
    winners, *tiers = ([q for q in order if q[1] == rank] for rank in range(max(sizes)))
    assert order == winners + [q for tier in tiers for q in tier]
    others = (winners + [q for tier in rest for q in tier] for rest in product(*map(permutations, tiers)))
    assert meetings_by_round(order) == min(map(meetings_by_round, others))


@pytest.mark.parametrize(("groups", "each"), list(product((2, 3, 5, 6, 8, 12), (2, 3, 4, 8))))
def test_equal_groups_share_every_part_of_the_bracket_evenly(groups, each):
    order, slots = seeded((each,) * groups), seat(groups * each)
    for part in (2**level for level in range(1, len(slots).bit_length())):
        for start in range(0, len(slots), part):
            share = Counter(order[seed - 1][0] for seed in slots[start : start + part] if seed)
            counts = [share[group] for group in range(groups)]
            assert max(counts) - min(counts) <= 1
