from itertools import product
from random import Random

import pytest

from pairing.event import Bar, System
from pairing.swiss import NoLegalPairing, pair_round
from pairing.swiss.generator import Recipe, enter, play
from pairing.swiss.outlook import outlook, too_many_rounds
from tests.pairing.crosstables import crosstable

# Each of 1, 2 and 3 has met each of 4, 5 and 6, which leaves two groups of three.
TRIANGLES = ("4w1 5b= 6w0", "5w= 6b1 4w=", "6w0 4b= 5w1", "1b0 3w= 2b=", "2b= 1w= 3b0", "3b1 2w0 1b1")


@pytest.mark.parametrize(("players", "rounds"), [(6, 3), (7, 4), (100, 9), (2, 1), (0, 5)])
def test_a_swiss_with_room_gets_no_warning(players, rounds):
    assert too_many_rounds(players, rounds) is None


def test_six_players_are_warned_off_a_fourth_round():
    assert "may become impossible to pair after round 3" in str(too_many_rounds(6, 4))


def test_more_rounds_than_opponents_cannot_be_played_at_all():
    assert "will all have met after round 5" in str(too_many_rounds(6, 6))


def test_a_dead_end_is_certain_while_the_round_before_it_is_still_in_play():
    in_play = crosstable(*(line[:-1] + "?" for line in TRIANGLES), rounds=5)
    danger = outlook(in_play)
    assert (danger.round, danger.certain) == (4, True)
    assert danger.blockers in ((1, 2, 3), (4, 5, 6))
    assert "can meet only each other" in str(danger.message)


def test_nothing_threatens_after_the_last_round_or_in_a_round_robin():
    assert outlook(crosstable(*TRIANGLES)) is None
    assert outlook(crosstable(*TRIANGLES, rounds=5, system=System.ROUND_ROBIN)) is None


def test_a_bar_that_closes_a_later_round_is_seen_a_round_ahead():
    event = enter(Recipe(40, 5), Random(1))._replace(bars=(Bar(frozenset(range(1, 31)), first_round=2),))
    danger = outlook(event)
    assert (danger.round, danger.certain) == (2, True)
    assert str(danger.message).startswith("Round 1 can be paired, but it leads to a dead end.")


def test_an_ordinary_open_is_never_warned():
    recipe, random = Recipe(30, 7), Random(3)
    event = enter(recipe, random)
    while event.paired < event.rounds:
        assert outlook(event) is None
        event = play(event, pair_round(event), recipe, random)


def test_every_dead_end_in_small_events_is_foreseen_and_none_called_certain_is_escaped():
    dead_ends = 0
    for players, seed in product((5, 6, 7, 8), range(25)):
        recipe, random = Recipe(players, players - 1 + players % 2), Random(seed)
        event, warned = enter(recipe, random), {}
        while event.paired < event.rounds:
            coming = event.paired + 1
            try:
                draw = pair_round(event)
            except NoLegalPairing:
                assert coming in warned
                assert too_many_rounds(players, event.rounds)
                dead_ends += 1
                break
            assert not warned.get(coming)
            if danger := outlook(event):
                warned[danger.round] = danger.certain
            event = play(event, draw, recipe, random)
    assert dead_ends > 10
