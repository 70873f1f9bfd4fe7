from random import Random

import pytest

from pairing.elimination import Variant, build
from pairing.elimination.bracket import from_slots
from pairing.elimination.changes import admit, openings, record, reinstate
from pairing.elimination.result import LOWER, UPPER, Result
from pairing.elimination.state import Status, resolve
from pairing.message import Refusal
from tests.pairing.elimination.playing import at_random, play


def keys(meetings):
    return [meeting.match.key for meeting in meetings]


def test_a_winner_corrected_before_the_next_match_is_replaced_on_both_sides():
    change = record(play(build(8, double=True), until=5), "W1.2", Result(LOWER))
    assert change.cleared == ()
    assert change.state.meetings["W2.1"].between == (1, 5)
    assert change.state.meetings["L1.1"].between == (8, 4)


def test_a_corrected_score_changes_nothing_else():
    before = play(build(8, double=True))
    change = record(before, "W1.2", Result(UPPER, (20, 10)))
    assert change.cleared == ()
    assert [key for key, now in change.state.meetings.items() if now != before.meetings[key]] == ["W1.2"]


def test_a_changed_winner_clears_the_matches_that_hang_on_it_and_keeps_all_others():
    change = record(play(build(8, third_place=True)), "W1.2", Result(LOWER))
    assert keys(change.cleared) == ["W2.1", "L1.1", "W3.1"]
    assert set(change.state.results) == {"W1.1", "W1.2", "W1.3", "W1.4", "W2.2"}


def test_later_scores_can_be_kept_when_the_right_people_played_on():
    before = play(build(8, double=True))
    change = record(before, "W1.2", Result(LOWER), keep_later=True)
    assert change.cleared == ()
    assert keys(change.state.path(5)) == keys(before.path(4))


@pytest.mark.parametrize("keep_later", [False, True])
def test_correcting_the_grand_final_removes_the_reset(keep_later):
    before = play(build(4, double=True), results={"F1.1": Result(LOWER)})
    change = record(before, "F1.1", Result(UPPER), keep_later=keep_later)
    assert keys(change.cleared) == ["R1.1"]
    assert change.state.meetings["R1.1"].status is Status.UNNEEDED


def test_taking_a_result_back_reopens_the_match():
    change = record(play(build(4)), "W1.1", None)
    assert (keys(change.state.ready), keys(change.cleared)) == (["W1.1"], ["W2.1"])


def test_a_match_without_two_entrants_takes_no_result():
    with pytest.raises(Refusal, match="Match 3 does not have two entrants"):
        record(resolve(build(4), {}), "W2.1", Result(UPPER))


def test_reinstating_an_entrant_reopens_the_forfeit():
    change = reinstate(play(build(4), departed=[1]), 1)
    assert (keys(change.state.ready), keys(change.cleared)) == (["W1.1"], ["W2.1"])


def test_number_25_takes_a_bye_and_every_result_and_match_number_stays():
    before = play(build(24, double=True), until=4)
    opening = openings(before)[0]
    after = resolve(admit(before, opening.position), before.results)
    assert opening.opponent == 8
    assert [(m.match.number, m.between) for m in after.path(25)] == [(48, (8, 25))]
    assert all(after.meetings[key] == before.meetings[key] for key in before.results)
    assert all(after.bracket.matches[key].number == m.number for key, m in before.bracket.matches.items())


def test_a_bye_closes_once_the_match_after_it_has_begun():
    state = resolve(build(5), {})
    assert [opening.opponent for opening in openings(state)] == [3, 2, 1]
    assert [opening.opponent for opening in openings(state, begun={"W2.2"})] == [1]
    with pytest.raises(Refusal, match="not free"):
        admit(state, 7, begun={"W2.2"})


@pytest.mark.parametrize("double", [False, True])
def test_a_bye_is_open_exactly_when_filling_it_keeps_every_result(double):
    generator = Random(8)
    for _ in range(150):
        n = generator.randint(3, 28)
        bracket = build(n, double, generator.choice(list(Variant)), third_place=True)
        state = play(bracket, at_random(generator), until=generator.randint(1, n))
        harmless = set()
        for position in (p for p, seed in enumerate(bracket.slots) if seed is None):
            slots = (*bracket.slots[:position], n + 1, *bracket.slots[position + 1 :])
            after = resolve(from_slots(slots, bracket.rules, 1), state.results)
            if all(after.meetings[key] == state.meetings[key] for key in state.results):
                harmless.add(position)
        assert {opening.position for opening in openings(state)} == harmless
