import pytest

from pairing import rating
from tests.pairing.crosstables import SWISS, changed, crosstable


def rated(event, *ratings):
    for number, value in enumerate(ratings, 1):
        event = changed(event, number, rating=value)
    return event


THREE_GAMES = crosstable("2w1 3b= 4w0", "1b0 Z Z", "Z 1w= Z", "Z Z 1b1")


@pytest.mark.parametrize(
    ("lead", "score"), [(0, 50), (3, 50), (4, 51), (-100, 36), (400, 92), (735, 99), (736, 100), (-900, 0)]
)
def test_expected_scores_come_from_the_table(lead, score):
    assert rating.expected(lead) == score


def test_the_two_tables_are_inverses():
    assert all(rating.expected(rating.difference(percentage)) == percentage for percentage in range(101))


def test_perfect_performance_at_both_ends():
    assert rating.perfect_performance([1800, 2000], 0) == 1000
    assert rating.perfect_performance([1800, 2000], 200) == 2736


def test_a_gap_of_more_than_400_counts_as_400():
    estimate = rating.estimate(rated(THREE_GAMES, 2000, 2100, 1500, 1950), 1)
    assert (estimate.k, estimate.change, estimate.performance) == (20, -7, 1850)
    assert estimate.by_round == {1: 1280, 2: -840, 3: -1140}


def test_from_2650_the_true_gap_counts():
    assert rating.estimate(rated(THREE_GAMES, 2700, 1900, 0, 0), 1).change == 0
    assert rating.estimate(rated(THREE_GAMES, 2600, 1900, 0, 0), 1).change == 1


def test_a_half_is_rounded_away_from_zero():
    event = rated(crosstable("2w=", "1b="), 2435, 2400)
    assert [rating.estimate(event, number).change for number in (1, 2)] == [-1, 1]


def test_a_junior_has_a_k_of_40_until_the_year_they_turn_18_ends():
    assert [rating.likely_k(2200, age) for age in (18, 19, None)] == [40, 20, 20]


def test_an_unrated_player_has_a_performance_but_no_change():
    estimate = rating.estimate(changed(SWISS, 1, rating=0), 1)
    assert (estimate.games, estimate.performance, estimate.change) == (4, 2436, None)


def test_forfeits_and_games_without_a_move_are_not_rated():
    assert rating.estimate(crosstable("2w+ 2bW", "1b- 1wL"), 1).by_round == {}
