from collections import Counter
from itertools import permutations

import pytest

from pairing.event import Pair
from pairing.message import Refusal
from pairing.round_robin import berger_round, next_round, round_count, why_board
from tests.pairing.crosstables import round_robin


def schedule(players, cycles):
    return [berger_round(players, r, cycles) for r in range(1, round_count(players, cycles) + 1)]


def test_six_players_follow_the_printed_table():
    assert [" ".join(f"{white}-{black}" for white, black in draw.pairs) for draw in schedule(6, 1)] == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]


def test_in_an_odd_field_whoever_would_meet_the_last_number_is_free():
    assert [draw.bye for draw in schedule(5, 1)] == [1, 4, 2, 5, 3]
    assert berger_round(5, 2).pairs == ((5, 3), (1, 2))


@pytest.mark.parametrize("players", range(2, 21))
def test_a_double_round_robin_gives_every_pair_both_colours_and_nobody_three_alike(players):
    rounds = schedule(players, 2)
    everyone = range(1, players + 1)
    assert Counter(pair for draw in rounds for pair in draw.pairs) == Counter(permutations(everyone, 2))
    for draw in rounds:
        assert {number for pair in draw.pairs for number in pair} == set(everyone) - {draw.bye}
    for number in everyone:
        colours = "".join("wb"[pair.index(number)] for d in rounds for pair in d.pairs if number in pair)
        assert "www" not in colours
        assert "bbb" not in colours


def test_only_the_first_cycle_swaps_its_last_two_rounds():
    single, double = schedule(6, 1), schedule(6, 2)
    assert double[:5] == [single[row] for row in (0, 1, 2, 4, 3)]
    assert [[pair[::-1] for pair in draw.pairs] for draw in double[5:]] == [list(d.pairs) for d in single]


@pytest.mark.parametrize(("players", "round_number"), [(6, 0), (6, 6), (1, 1)])
def test_a_round_outside_the_table_is_refused(players, round_number):
    with pytest.raises(Refusal, match="there is no round"):
        berger_round(players, round_number)


def test_rounds_played_out_of_turn_leave_the_others_in_order():
    third_first = round_robin("3b1", "4w=", "1w0", "2b=", rounds=3)
    assert next_round(third_first) == berger_round(4, 1)
    assert "schedule other than" in str(why_board(third_first, 1, Pair(3, 1)))


def test_swapped_colours_do_not_leave_the_table():
    swapped = round_robin("4b1", "3w=", "2b=", "1w0", rounds=3)
    assert next_round(swapped) == berger_round(4, 2)
    assert "other way round" in str(why_board(swapped, 1, Pair(4, 1)))
    assert "gives White to number 2, Player 2, against number 3" in str(why_board(swapped, 1, Pair(2, 3)))


def test_another_schedule_is_not_carried_on_from_the_table():
    with pytest.raises(Refusal, match="Pair that round by hand"):
        next_round(round_robin("2w1", "1b0", "4w1", "3b0", "6w1", "5b0", rounds=5))
