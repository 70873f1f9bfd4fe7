from itertools import pairwise

import pytest

from pairing.event import PLAYED, Bar, Colour, Outcome, Scoring, System
from pairing.message import Refusal
from pairing.swiss import NoLegalPairing, acceleration, pair_round
from pairing.swiss.history import Float, player_states
from tests.pairing.crosstables import changed
from tests.pairing.swiss.positions import by_the_rules, draw_of, newcomers, position


@pytest.mark.parametrize(
    ("histories", "expected"),
    [
        pytest.param("3w=; 4b-; 1b=; 2w+; U", "4-1 3-5 2", id="C5: the bye goes to the lowest score"),
        pytest.param(
            "4w= Z; 5b1 6w=; 6w0 4b0; 1b= 3w1; 2w0 U; 3b1 2b=",
            "4-2 6-5 3-1",
            id="C8: the next bracket counts",
        ),
        pytest.param("4w0; 5b0; Z; 1b1; 2w1", "4-5 3-1 2", id="C9: no bye after a missed round"),
        pytest.param("3w1; 4b1; 1b0; 2w0; U", "5-1 2-3 4", id="C14: a bye was a downfloat"),
        pytest.param("4w1 2b-; 5b+ 1w+; Z 5w=; 1b0 U; 2w- 3b=", "4-2 5-1 3", id="a forfeit loss is no float"),
        pytest.param(
            "4w0 5b-; 5b1 6w0; H 4b0; 1b1 3w1; 2w0 1w+; U 2b1", "6-4 3-5 2-1", id="C18: who stays in Limbo"
        ),
    ],
)
def test_worked_examples(histories, expected):
    assert pair_round(position(*histories.split(";"))) == draw_of(expected)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "1-4 5-2 3-6 7"),
        ({"initial_colour": Colour.BLACK}, "4-1 2-5 6-3 7"),
        ({"system": System.CLUB}, "1-4 2-5 3-6 7"),
        ({"bars": (Bar(frozenset({1, 4})),)}, "1-5 4-2 3-6 7"),
        ({"bars": (Bar(frozenset({1, 4}), first_round=2),)}, "1-4 5-2 3-6 7"),
    ],
)
def test_round_one(settings, expected):
    assert pair_round(newcomers(7, **settings)) == draw_of(expected)


def test_someone_who_has_yet_to_arrive_does_not_count_for_the_first_colours():
    event = changed(newcomers(9), 1, absences={1: Outcome.ZERO_BYE})
    assert pair_round(event) == draw_of("2-6 7-3 4-8 9-5")


@pytest.mark.parametrize(("players", "expected"), [(0, ""), (1, "1"), (2, "1-2")])
def test_the_smallest_fields(players, expected):
    assert pair_round(newcomers(players)) == draw_of(expected)


def test_the_club_rules_give_the_bye_to_the_last_player_even_after_a_missed_round():
    histories = "4w1", "5b1", "6w1", "1b0", "2w0", "3b0", "Z"
    assert pair_round(position(*histories, system=System.CLUB)).bye == 7
    assert pair_round(position(*histories)).bye != 7


def test_only_the_dutch_rules_let_topscorers_who_need_one_colour_meet_in_the_last_round():
    def leaders_meet(**settings):
        event = position(
            "3w1 4w1", "4w1 3w1", "1b0 2b0", "2b0 1b0", "6w= Z", "5b= Z", "Z Z", "Z Z", **settings
        )
        return {1, 2} in map(set, pair_round(event).pairs)

    assert leaders_meet(rounds=3)
    assert not leaders_meet(rounds=4)
    assert not leaders_meet(rounds=3, system=System.CLUB)


def test_a_game_without_a_result_is_paired_as_a_draw():
    def after(result):
        return pair_round(position(f"4w{result}", "5b1", "6w1", f"1b{result}", "2w0", "3b0"))

    assert after("?") == after("=")


def test_a_penalty_moves_a_player_to_a_lower_score_group():
    event = position("3w1", "4b1", "1b0", "2w0")
    assert pair_round(event).pairs[0] == (2, 1)
    assert pair_round(changed(event, 1, adjustments={1: -20})).pairs[0] == (2, 3)


def test_a_bye_is_a_downfloat_even_if_it_is_worth_nothing():
    states = player_states(position("2w1", "1b0", "U", "Z", scoring=Scoring(pairing_bye=0)))
    assert [state.last_float for state in states[2:]] == [Float.DOWN, Float.NONE]


def test_baku_keeps_the_top_group_apart():
    event = newcomers(10)
    for number, points in enumerate(acceleration.baku(10, 9, Scoring()), 1):
        event = changed(event, number, virtual_points=points)
    assert pair_round(event) == draw_of("1-4 5-2 3-6 7-9 10-8")


@pytest.mark.parametrize(("rounds", "full", "half"), [(5, 2, 1), (8, 2, 2), (9, 3, 2), (12, 3, 3)])
def test_baku_points(rounds, full, half):
    assert acceleration.baku(161, rounds, Scoring()) == [(10,) * full + (5,) * half] * 82 + [()] * 79


def test_baku_is_refused_where_a_win_is_not_two_draws():
    with pytest.raises(Refusal, match="two draws"):
        acceleration.baku(40, 7, Scoring(30, 10))


def test_simple_acceleration_favours_the_top_half():
    assert acceleration.simple(5, 2, Scoring()) == [(10, 10)] * 2 + [()] * 3


@pytest.mark.parametrize("system", [System.DUTCH, System.CLUB])
@pytest.mark.parametrize("players", [5, 8, 15, 24, 51, 120])
def test_every_round_keeps_the_absolute_rules(players, system):
    for seed in range(10):
        for event, draw in by_the_rules(seed, players, system):
            number, states = event.paired + 1, player_states(event)
            seated = [player for pair in draw.pairs for player in pair] + ([draw.bye] if draw.bye else [])
            assert sorted(seated) == [p.number for p in event.players if number not in p.absences]
            if draw.bye:
                assert not {"U", "+", "F"} & {game.outcome for game in event.players[draw.bye - 1].games}
            for pair in draw.pairs:
                bars = [bar for bar in event.bars if bar.first_round <= number <= bar.last_round]
                assert not any(bar.players.issuperset(pair) for bar in bars)
                top = 2 * max(states[player - 1].score for player in pair) > event.paired * event.scoring.win
                for player, colour in zip(pair, "wb", strict=True):
                    played = [game for game in event.players[player - 1].games if game.outcome in PLAYED]
                    assert not set(pair) & {game.opponent for game in played}
                    colours = "".join(game.colour for game in played) + colour
                    if not (top and system is System.DUTCH and number == event.rounds):
                        assert abs(colours.count("w") - colours.count("b")) <= 2
                        assert not colours.endswith(3 * colour)
            scores = [
                sorted((states[player - 1].score for player in pair), reverse=True) for pair in draw.pairs
            ]
            assert all(above >= below for above, below in pairwise(scores))


@pytest.mark.parametrize(
    ("event", "blockers", "why"),
    [
        (
            position(
                "4w1 5b1 6w1", "5w1 6b1 4w1", "6w1 4b1 5w1", "1b0 3w0 2b0", "2b0 1w0 3b0", "3b0 2w0 1b0"
            ),
            (1, 2, 3),
            "P1, P2 and P3 can meet only each other, which leaves one of them over. "
            "Everything else is ruled out by games already played.",
        ),
        (
            newcomers(4, bars=(Bar(frozenset({1, 2, 3})),)),
            (1, 2),
            "too few opponents for P1 and P2: outside that group they can meet only P4. "
            "Everything else is ruled out by barred pairs.",
        ),
        (position("F", "3w+", "2b+"), (1, 2, 3), "each has already had a bye or a win without playing"),
        (position("2w1", "1b0"), (1,), "P1 has no possible opponent."),
    ],
)
def test_a_dead_end_says_who_blocks_it(event, blockers, why):
    with pytest.raises(NoLegalPairing) as refusal:
        pair_round(event)
    assert why in str(refusal.value)
    assert refusal.value.blockers == blockers
