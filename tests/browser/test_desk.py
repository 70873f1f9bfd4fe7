"""The screen that arbiters live in."""

import pytest
from playwright.sync_api import expect

from tests import build
from tests.browser.desk import board, press, type_results
from tournaments.actions.change import Actor
from tournaments.actions.results import record_result
from tournaments.results import Result


@pytest.fixture
def tournament(live_server, arbiter):
    tournament = build.tournament(24, owner=arbiter)
    build.publish(tournament)
    return tournament


@pytest.fixture
def page(visit, tournament, arbiter):
    return visit(f"{tournament.manage_url}rounds/", arbiter)


def results(tournament):
    return {each.number: each.result for each in build.boards(tournament, 1) if not each.missing}


def test_one_key_a_board_and_a_number_jumps(page, tournament):
    type_results(page, "wdb11+-x1c")
    assert results(tournament) == {2: "==", 3: "01", 4: "--", 11: "+-", 12: "-+"}
    page.get_by_label("Only the 7 missing").check()
    expect(page.locator("[data-match]:visible")).to_have_count(7)
    type_results(page, "u")
    assert results(tournament)[1] == "10"


def test_a_key_too_many_or_a_board_that_does_not_exist_overwrites_nothing(page, tournament):
    type_results(page, "13b")
    expect(page.get_by_text("There is no board 13")).to_be_visible()
    type_results(page, "1" + "w" * 12 + "bb")
    assert set(results(tournament).values()) == {"10"}


def test_a_result_that_did_not_arrive_says_so_and_is_sent_again(page, tournament):
    expect(page.locator("#pad")).to_be_visible()
    page.context.set_offline(True)
    page.keyboard.type("wd")
    expect(page.locator("#unsaved")).to_contain_text("Not saved: board 1")
    expect(page.get_by_text("Saved.")).to_have_count(0)
    assert results(tournament) == {}
    page.context.set_offline(False)
    expect(board(page, 2)).to_have_attribute("data-state", "saved")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert results(tournament) == {1: "10", 2: "=="}


def test_a_colleagues_result_appears_and_is_not_overwritten_unasked(page, tournament):
    record_result(tournament, build.boards(tournament, 1)[4].id, Result.DRAW, by=Actor())
    expect(board(page, 5)).to_contain_text("½–½", timeout=8000)
    type_results(page, "5w")
    expect(page.get_by_text("Someone else has set board 5")).to_be_visible()
    assert results(tournament) == {5: "=="}
    press(page, "Change it to 1–0")
    expect(board(page, 5)).to_have_attribute("data-state", "saved")
    assert results(tournament) == {5: "10"}
