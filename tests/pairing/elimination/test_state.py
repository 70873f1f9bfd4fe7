from random import Random

import pytest

from pairing.elimination import Variant, build
from pairing.elimination.places import places
from pairing.elimination.result import DOUBLE_NO_SHOW, LOWER, UPPER, Result, from_score, read_points
from pairing.elimination.state import Nobody, Status, resolve
from pairing.message import Refusal
from tests.pairing.elimination.playing import favourite, play


def test_a_loser_who_would_face_a_bye_goes_straight_to_losers_round_2():
    bracket = build(7, double=True)
    state = resolve(bracket, {"W1.2": Result(UPPER)})
    assert [(m.match.key, m.between) for m in state.path(5)] == [
        ("W1.2", (4, 5)),
        ("L2.1", (Nobody.UNDECIDED, 5)),
    ]
    assert (len(build(7, double=True, reset=False).matches), len(bracket.matches)) == (12, 13)


def test_a_place_fed_by_a_bye_and_an_unfinished_match_is_undecided():
    assert resolve(build(7, double=True), {}).meetings["L2.1"].between == (Nobody.UNDECIDED,) * 2
    state = resolve(build(8), {"W1.1": DOUBLE_NO_SHOW})
    assert state.meetings["W2.1"].between == (Nobody.BYE, Nobody.UNDECIDED)
    assert state.meetings["W2.1"].status is Status.WAITING
    assert state.meetings["W3.1"].between[UPPER] is Nobody.UNDECIDED


def test_dropped_losers_do_not_meet_whom_they_just_beat():
    state = play(build(8, double=True))
    assert [state.meetings[key].between for key in ("L2.1", "L2.2")] == [(3, 5), (4, 6)]


def test_a_second_final_decides_when_the_unbeaten_finalist_loses_the_first():
    state = play(build(4, double=True), until=7, results={"F1.1": Result(LOWER)})
    assert [(m.match.key, m.between) for m in state.ready] == [("R1.1", (2, 1))]
    assert state.champion is Nobody.UNDECIDED
    assert places(state)[1].seeds == ()


def test_no_reset_is_on_offer_when_the_unbeaten_finalist_wins():
    state = play(build(4, double=True), until=7)
    assert state.finished
    assert state.champion == 1
    assert state.meetings["R1.1"].status is Status.UNNEEDED


def test_after_a_double_no_show_nobody_advances_and_both_sides_go_on():
    state = play(build(8, double=True), results={"W1.2": DOUBLE_NO_SHOW})
    assert state.meetings["W2.1"].status is state.meetings["L1.1"].status is Status.BYE
    assert [m.match.key for m in state.path(4)] == ["W1.2"]
    assert state.champion == 1
    assert places(state)[-1] == (6, 8, (4, 5, 7))


def test_a_final_that_nobody_comes_to_has_no_champion():
    state = play(build(2), results={"W1.1": DOUBLE_NO_SHOW})
    assert state.finished
    assert state.champion is Nobody.BYE
    assert places(state) == [(1, 2, (1, 2))]


def test_a_disqualified_entrant_forfeits_on_both_sides_and_keeps_earlier_wins():
    bracket = build(8, double=True)
    state = play(bracket, results=play(bracket, until=5).results, departed=[1])
    assert [(m.winner, m.result.walkover) for m in state.path(1)] == [(1, False), (4, True), (6, True)]
    assert state.champion == 2


def test_leaving_does_not_undo_a_walkover_already_received():
    bracket = build(8)
    earlier = play(bracket, until=7, departed=[1])
    state = resolve(bracket, earlier.results, [1, 8, 4])
    assert [(m.match.key, m.winner) for m in state.path(4)] == [("W1.2", 4), ("W2.1", 4), ("W3.1", 2)]


@pytest.mark.parametrize("double", [False, True])
def test_whatever_happens_nobody_is_due_at_two_matches_and_everyone_gets_one_place(double):
    generator = Random(5)
    for _ in range(200):
        n = generator.randint(2, 20)
        bracket = build(n, double, generator.choice(list(Variant)), third_place=True)
        state = resolve(bracket, {})
        while state.ready:
            due = [seed for meeting in state.ready for seed in meeting.between]
            assert len(due) == len(set(due))
            assert places(state)[-1].last == n
            meeting = generator.choice(state.ready)
            result = generator.choice([favourite(meeting), Result(LOWER), Result(LOWER), DOUBLE_NO_SHOW])
            if generator.random() < 0.1:
                state = resolve(bracket, state.results, [*state.departed, generator.choice(due)])
            else:
                state = resolve(bracket, {**state.results, meeting.match.key: result}, state.departed)
        assert Status.WAITING not in {meeting.status for meeting in state.meetings.values()}
        assert sorted(seed for place in places(state) for seed in place.seeds) == list(range(1, n + 1))


@pytest.mark.parametrize(
    ("text", "tenths"),
    [("2", 20), (" 21 ", 210), ("0", 0), ("1.5", 15), ("1,50", 15), ("1½", 15), ("½", 5), (".5", 5)],
)
def test_a_score_is_read_as_people_type_it(text, tenths):
    assert read_points(text) == tenths


@pytest.mark.parametrize("text", ["", "-1", "two", "1.25", "1e3", "99999", "."])
def test_anything_else_is_no_score(text):
    with pytest.raises(Refusal, match="is not a score"):
        read_points(text)


def test_the_higher_score_wins():
    assert from_score(150, 210) == Result(LOWER, (150, 210))
    assert from_score(20, 10, best_of=3).winner == from_score(15, 5, best_of=2).winner == UPPER


@pytest.mark.parametrize(
    ("upper", "lower", "reason"), [(10, 10, "level"), (10, 0, "does not yet decide"), (30, 10, "too many")]
)
def test_a_score_must_decide_a_best_of_three(upper, lower, reason):
    with pytest.raises(Refusal, match=reason):
        from_score(upper, lower, best_of=3)
