"""A player's phone. The page's clock is the test's, so five seconds between polls take no time."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests import build, build_brackets
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.tournaments import change_settings, finish
from tournaments.models import Entrant, Match
from tournaments.results import Result


@pytest.fixture
def phone(visit):
    def phone(tournament, path=""):
        page = visit("about:blank", phone=True)
        page.clock.install()
        page.goto(tournament.get_absolute_url() + path)
        return page

    return phone


def poll(page):
    with page.expect_response(re.compile("rev=")) as answer:
        page.clock.run_for(5000)
    return answer.value.status


def polls_in_a_minute(page):
    page.evaluate("() => { window.sent = 0; document.addEventListener('htmx:beforeSend', () => sent++) }")
    page.clock.run_for(60_000)
    return page.evaluate("sent")


def follow(page, typed, name):
    page.get_by_role("searchbox").fill(typed)
    page.get_by_role("button", name=name, exact=True).click()
    return page.get_by_role("article").filter(has=page.get_by_role("link", name=name))


def test_a_parent_follows_two_players_from_before_the_first_round_to_the_end(phone):
    tournament = build.tournament(12, schedule=["2027-03-06 14:30"])
    add_entrants(tournament, [Entrant(name="Sørensen, Łucja")], by=Actor())
    page = phone(tournament)
    muller = follow(page, "muller", "Müller, Noor")
    lucja = follow(page, "LUCJA soren", "Sørensen, Łucja")
    expect(muller).to_contain_text("Round 1 is not out yet. Start: 14:30")

    build.publish(tournament)
    assert poll(page) == 200
    expect(muller).to_contain_text(
        re.compile(r"Round 1\s+Start: 14:30.*Table6\s*Colour White\s*OpponentGül, Zoé", re.S)
    )
    expect(muller).not_to_contain_text("not out yet")
    expect(lucja).to_contain_text("Bye")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    Match.objects.filter(board=6).update(changed_at=(moment := timezone.now()))
    change_settings(tournament, {"city": "Leeds"}, by=Actor())
    poll(page)
    expect(muller).to_contain_text(f"This pairing changed at {moment:%H:%M}")

    build.play(tournament, 1)
    page.reload()
    expect(muller).to_contain_text("Round 2 is not out yet")
    lucja.get_by_role("button", name="Forget").click()
    expect(page.get_by_role("article")).to_have_count(1)

    finish(tournament, by=Actor())
    poll(page)
    expect(muller).to_contain_text("Final place")
    assert polls_in_a_minute(page) == 0


def test_an_update_keeps_the_scroll_position_the_focus_and_what_was_typed(phone):
    tournament = build.tournament(120)
    build.publish(tournament)
    first, *_, last = build.boards(tournament, 1)
    page = phone(tournament, "rounds/")
    link = page.get_by_role("link", name=last.white.name)
    link.focus()
    scrolled = page.evaluate("scrollY")
    assert scrolled > 1000
    assert poll(page) == 204

    record_result(tournament, last.id, Result.DRAW, by=Actor())
    poll(page)
    expect(page.get_by_text("½–½")).to_be_in_viewport()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=20)
    assert page.evaluate("boards.scrollWidth <= boards.clientWidth")

    page.get_by_role("searchbox").fill("anna berg")
    record_result(tournament, first.id, Result.WHITE_WINS, by=Actor())
    poll(page)
    expect(page.locator("tbody tr:visible")).to_have_text([re.compile("Berg, Anna.*1–0")])
    expect(page.get_by_role("searchbox")).to_have_value("anna berg")
    assert poll(page) == 204


def test_a_page_tells_its_age_offline_rests_while_hidden_and_closes_when_made_private(phone):
    tournament = build.tournament(4)
    page = phone(tournament, "players/")
    page.context.set_offline(True)
    page.clock.fast_forward("03:10")
    expect(page.locator("#offline")).to_contain_text("3 minutes ago")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_empty()

    page.route(re.compile("rev="), lambda route: route.fulfill(body="<p>Log in to the Wi-Fi"), times=1)
    poll(page)
    expect(page.locator("#offline")).to_contain_text("No connection")
    expect(page.get_by_text("Berg, Anna")).to_be_visible()

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true }) && 0")
    assert polls_in_a_minute(page) == 0
    change_settings(tournament, {"visibility": "private"}, by=Actor())
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Berg, Anna")).to_have_count(0)


def test_a_player_in_a_bracket_sees_their_next_match(phone):
    tournament = build_brackets.bracket(5)
    page = phone(tournament)
    top_seed = follow(page, "berg", "Berg, Anna")
    expect(top_seed).to_contain_text("Winner of 1")
    build_brackets.win(tournament, 1, 5)
    poll(page)
    expect(top_seed).to_contain_text("Fox, Kim")


def test_an_update_leaves_open_what_the_reader_has_opened(phone):
    tournament = build.tournament(6, played=1)
    build.publish(tournament)
    board = build.boards(tournament, 2)[0]
    page = phone(tournament, f"players/{board.white.id}/")
    page.locator("#live summary").first.click()
    record_result(tournament, board.id, Result.DRAW, by=Actor())
    assert poll(page) == 200
    expect(page.locator("#live")).to_have_attribute("hx-get", re.compile(rf"rev={tournament.revision}\."))
    expect(page.locator("#live details[open]")).to_have_count(1)
