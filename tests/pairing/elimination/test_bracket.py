from collections import Counter
from random import Random

import pytest

from pairing.elimination import Variant, as_json, as_text, build
from pairing.elimination.bracket import BrokenBracket, check
from pairing.elimination.places import places
from pairing.elimination.slots import wins_needed
from pairing.elimination.state import Status
from pairing.elimination.wiring import Side, drop_order
from tests.pairing.elimination.playing import at_random, play


@pytest.mark.parametrize(
    ("size", "rounds"),
    [
        (8, "2 1 | 1"),
        (16, "3 4 1 2 | 1 2 | 1"),
        (32, "5 6 7 8 1 2 3 4 | 2 1 4 3 | 2 1 | 1"),
        (64, "9 10 11 12 13 14 15 16 1 2 3 4 5 6 7 8 | 3 4 1 2 7 8 5 6 | 3 4 1 2 | 1 2"),
    ],
)
def test_losers_drop_in_the_stated_order(size, rounds):
    for number, order in enumerate(rounds.split("|"), 2):
        assert [index + 1 for index in drop_order(size, number)] == [int(n) for n in order.split()]


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize(("double", "reset"), [(False, False), (True, False), (True, True)])
def test_every_size_plays_out_to_one_champion_with_places_shared_by_round(variant, double, reset):
    decide = at_random(Random(3))
    for n in range(2, 131):
        bracket = build(n, double, variant, reset=reset)
        state = play(bracket, decide)
        played = [m for m in state.meetings.values() if m.status is Status.DECIDED]
        losses = Counter(m.loser for m in played)
        last_round = {m.loser: (m.match.side, m.match.round) for m in played}

        assert losses.pop(state.champion, 0) <= double
        if double and not reset:
            assert losses.pop(played[-1].loser) == 2 - played[-1].result.winner
            assert Counter(losses.values()) == Counter({2: n - 2})
        else:
            assert Counter(losses.values()) == {1 + double: n - 1}
        if not double:
            assert (
                sum(m.winner == state.champion for m in played) == wins_needed(bracket.slots)[state.champion]
            )

        last_round.pop(state.champion, None)
        rounds = list(dict.fromkeys((m.match.side, m.match.round) for m in reversed(played)))
        tiers = [[state.champion], *(sorted(s for s in last_round if last_round[s] == r) for r in rounds)]
        expected, above = [], 0
        for tier in filter(None, tiers):
            expected.append((above + 1, above + len(tier), tuple(tier)))
            above += len(tier)
        assert places(state) == expected


def test_a_double_elimination_of_24_has_46_matches_and_a_reset():
    bracket = build(24, double=True)
    assert (len(bracket.slots), bracket.slots.count(None), len(bracket.matches)) == (32, 8, 47)
    labels = [place.label for place in places(play(bracket))]
    assert labels == ["1", "2", "3", "4", "5–6", "7–8", "9–12", "13–16", "17–24"]


def test_the_largest_bracket_is_numbered_in_order_of_play():
    assert [match.number for match in build(1024, double=True).matches.values()] == list(range(1, 2048))


def test_the_match_for_third_place_is_played_before_the_final_and_splits_the_place():
    bracket = build(8, third_place=True)
    assert (bracket.third_place.number, bracket.decider.number) == (7, 8)
    assert [place.seeds for place in places(play(bracket))] == [(1,), (2,), (3,), (4,), (5, 6, 7, 8)]


def test_a_lone_beaten_semi_finalist_is_third_without_playing():
    bracket = build(3, third_place=True)
    assert bracket.third_place is None
    assert places(play(bracket))[2] == (3, 3, (3,))


def test_rounds_are_named_and_a_round_of_byes_is_not_counted():
    assert [str(r.name) for r in build(16).rounds] == ["Round 1", "Quarter-finals", "Semi-finals", "Final"]
    losers = [r for r in build(6, double=True).rounds if r.side is Side.LOSERS]
    assert [(r.key, str(r.name)) for r in losers] == [
        ("L2", "Losers’ round 1"),
        ("L3", "Losers’ round 2"),
        ("L4", "Losers’ final"),
    ]


@pytest.mark.parametrize(
    ("damage", "invariant"),
    [
        (lambda b: b._replace(slots=(2, *b.slots[1:])), "one slot"),
        (lambda b: b._replace(slots=b.slots + (None,) * 8), "make the size"),
        (lambda b: b._replace(matches=dict(reversed(b.matches.items()))), "depends on"),
        (lambda b: b._replace(matches=dict(list(b.matches.items())[:-1])), "number of matches"),
        (lambda b: b._replace(onward={}), "each winner goes on"),
    ],
)
def test_a_damaged_bracket_fails_the_check(damage, invariant):
    with pytest.raises(BrokenBracket, match=invariant):
        check(damage(build(7)))


def test_the_json_lists_only_matches_that_need_playing():
    value = as_json(build(5))
    assert value["slots"] == [1, None, 4, 5, 2, None, 3, None]
    assert value["matches"][:2] == [
        {"id": "1", "side": "winners", "round": 1, "between": [{"seed": 4}, {"seed": 5}]},
        {"id": "2", "side": "winners", "round": 2, "between": [{"seed": 1}, {"winner": "1"}]},
    ]
    assert len(value["matches"]) == 4


def test_two_entrants_can_play_a_double_elimination():
    assert [(m["side"], m["between"]) for m in as_json(build(2, double=True))["matches"]] == [
        ("winners", [{"seed": 1}, {"seed": 2}]),
        ("final", [{"winner": "1"}, {"loser": "1"}]),
        ("reset", [{"winner": "2"}, {"loser": "2"}]),
    ]


def test_the_text_drawing_joins_each_match_to_the_next():
    assert as_text(build(4)).splitlines() == [
        "Semi-finals           Final",
        "",
        " Seed 1",
        "[1]----------------+",
        " Seed 4            |   Winner of 1",
        "                   +--[3]--------------",
        " Seed 2            |   Winner of 2",
        "[2]----------------+",
        " Seed 3",
    ]
