from itertools import permutations

import pytest

from pairing.elimination.slots import (
    SLOVAK_FORMATS,
    Seating,
    Variant,
    bye_slots,
    canonical_order,
    distinct_variants,
    seat,
    size_for,
    slovak_name,
    wins_needed,
)
from pairing.message import Refusal


def test_the_canonical_order_doubles_by_rule():
    assert canonical_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    assert canonical_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]


@pytest.mark.parametrize(
    ("name", "byes"),
    [
        ("10", {11, 12, 13, 14, 15, 16}),
        ("10a", {1, 2, 16, 15, 8, 7}),
        ("10b", {1, 16, 2, 15, 3, 14}),
        ("10c", {7, 10, 3, 14, 6, 11}),
        ("13b", {1, 16, 15}),
    ],
)
def test_a_variant_places_its_byes(name, byes):
    assert bye_slots(*SLOVAK_FORMATS[name]) == byes


def test_only_the_slovak_formats_have_names():
    assert len(SLOVAK_FORMATS) == 12 + 7 + 5 + 1
    assert slovak_name(10, Variant.MIRRORED) == "10b"
    assert slovak_name(12, Variant.MIRRORED) is None


def test_variants_that_give_the_same_bracket_are_offered_once():
    assert distinct_variants(16) == [Variant.BASE]
    assert distinct_variants(10) == list(Variant)
    assert all(variant in distinct_variants(n) for n, variant in SLOVAK_FORMATS.values())


@pytest.mark.parametrize("entrants", [-1, 0, 1, 1025, 10**30])
def test_a_field_outside_the_limits_is_refused(entrants):
    with pytest.raises(Refusal, match="2 to 1024 entrants"):
        seat(entrants)


def test_in_the_base_variant_each_seed_sits_in_the_slot_of_its_number():
    for n in [*range(2, 131), 1000, 1024]:
        assert seat(n) == tuple(slot if slot <= n else None for slot in canonical_order(size_for(n)))


def test_seating_in_order_fills_the_slots_from_the_top():
    assert seat(5, seating=Seating.ORDER) == (1, None, 2, 3, 4, None, 5, None)


def best_seeds_are_apart(slots):
    def parts(count, seeds):
        return {count * slots.index(seed) // len(slots) for seed in seeds}

    four_quarters = len(parts(4, filter(None, slots))) == 4
    return len(parts(2, (1, 2))) == 2 and (not four_quarters or len(parts(4, (1, 2, 3, 4))) == 4)


@pytest.mark.parametrize("variant", Variant)
def test_the_best_seeds_are_kept_apart_and_the_rest_get_shorter_paths_in_order(variant):
    for n in range(2, 131):
        slots = seat(n, variant)
        wins = list(wins_needed(slots).values())
        assert best_seeds_are_apart(slots)
        assert wins[0] == min(wins)
        assert wins[4:] == sorted(wins[4:])


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize("n", [3, 5, 6, 7])
def test_no_other_seating_gives_a_better_seed_a_shorter_path(n, variant):
    slots = seat(n, variant)
    seatings = (tuple(seed and order[seed - 1] for seed in slots) for order in permutations(range(1, n + 1)))
    best = min(list(wins_needed(other).values()) for other in seatings if best_seeds_are_apart(other))
    assert list(wins_needed(slots).values()) == best


def test_wins_needed_shows_how_unequal_10c_is():
    assert list(wins_needed(seat(10, Variant.BOTTOM_LOADED)).values()) == [2, 4, 2, 4, 4, 4, 4, 4, 4, 4]
