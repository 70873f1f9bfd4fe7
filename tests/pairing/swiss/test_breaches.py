import pytest

from pairing.event import Bar, Draw, Outcome, Pair, System
from pairing.swiss.breaches import Rule, breaches, pair_with_breaches
from pairing.swiss.history import Strength, player_states
from tests.pairing.crosstables import changed
from tests.pairing.swiss.positions import (
    by_lot,
    by_the_rules,
    draw_of,
    draw_or_none,
    position,
)

HISTORIES = "3w1 4w1", "4w1 3w1", "1b0 2b0", "2b0 1b0", "U 6w-", "Z 5b-", "Z Z"


def named(event, text):
    return [(breach.players, str(breach.message)) for breach in breaches(event, draw_of(text))]


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        ("", []),
        ("5-6 7", []),
        ("3-1", [((3, 1), "P3 and P1 have already played each other.")]),
        ("7-6", [((7, 6), "P7 and P6 are barred from meeting.")]),
        ("1-5", [((1,), "P1 has White three or more times running.")]),
        ("5-3", [((3,), "P3 has Black three or more times running.")]),
        ("5", [((5,), "P5 has the bye, after an earlier bye or win without playing.")]),
        ("5-6 6", [((6,), "P6 is seated more than once.")]),
    ],
)
def test_each_breach_of_a_partial_draw_is_named(draw, expected):
    assert named(position(*HISTORIES, bars=(Bar(frozenset({6, 7})),)), draw) == expected


def test_seating_an_absent_player_is_a_breach():
    event = changed(position(*HISTORIES), 6, absences={3: Outcome.HALF_BYE})
    assert named(event, "5-6") == [((6,), "P6 is absent from round 3.")]


def test_a_colour_difference_beyond_two_is_a_breach():
    event = position("2w1 3w1 4b1 5w1", "1b0 Z Z Z", "Z 1b0 Z Z", "Z Z 1w0 Z", "Z Z Z 1b0", "Z Z Z Z")
    assert named(event, "1-6") == [((1,), "P1 has White 3 more times than Black.")]


def test_a_topscorer_may_go_without_a_colour_only_if_the_opponent_needs_it_too():
    assert named(position(*HISTORIES, rounds=3), "1-2") == []
    assert named(position(*HISTORIES, rounds=3), "1-7")
    assert named(position(*HISTORIES, rounds=3, system=System.CLUB), "1-2")


@pytest.mark.parametrize("system", [System.DUTCH, System.CLUB])
def test_a_round_that_can_be_paired_is_paired_as_usual(system):
    for seed in range(20):
        for event, draw in by_the_rules(seed, 13, system):
            assert breaches(event, draw) == []
            assert pair_with_breaches(event) == draw


def every_draw(event, players):
    """With the colours that suit an absolute preference."""
    if not players:
        yield Draw(())
        return
    first, *others = players
    if len(players) % 2:
        yield from (draw._replace(bye=first.number) for draw in every_draw(event, others))
    for other in others:
        needy, easy = (first, other) if first.preference.strength is Strength.ABSOLUTE else (other, first)
        white, black = (needy, easy) if needy.preference.colour == "w" else (easy, needy)
        for draw in every_draw(event, [player for player in others if player is not other]):
            yield draw._replace(pairs=(Pair(white.number, black.number), *draw.pairs))


def badness(event, draw):
    rules = [breach.rule for breach in breaches(event, draw)]
    return [rules.count(rule) for rule in (Rule.REMATCH, Rule.BARRED, Rule.SECOND_BYE, Rule.COLOUR)]


@pytest.mark.parametrize("system", [System.DUTCH, System.CLUB])
def test_a_dead_end_is_paired_with_the_fewest_and_mildest_breaches(system):
    seen = []
    for seed in range(400):
        event = by_lot(seed, 3 + seed % 6, system)
        if draw_or_none(event) is None:
            present = [state for state in player_states(event) if state.present]
            draw = pair_with_breaches(event)
            seated = {number for pair in draw.pairs for number in pair} | {draw.bye}
            assert seated - {None} == {state.number for state in present}
            seen.append(badness(event, draw))
            assert seen[-1] == min(badness(event, other) for other in every_draw(event, present)), seed
    assert all(map(any, zip(*seen, strict=True))), "some kind of breach was never needed"
