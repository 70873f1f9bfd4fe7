import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import build
from tournaments.actions.change import Actor
from tournaments.actions.results import record_result
from tournaments.results import Result

pytestmark = pytest.mark.django_db(transaction=True)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []


def test_a_player_finds_out_why_on_a_phone(visit):
    open = build.tournament(13, played=3, tiebreaks=["BH/C1", "SB", "WIN", "DE", "PS"])
    page = visit(open.get_absolute_url() + "standings/", phone=True)
    assert page.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert_usable(page)

    seventh = page.locator("tbody tr").nth(6)
    value = seventh.locator("td a").first.inner_text()
    seventh.locator("td a").first.tap()
    expect(page.get_by_role("heading", name="Why 7th?")).to_be_visible()
    expect(page.locator("details[open] summary b")).to_have_text(value)
    expect(page.locator("details[open] s")).to_be_visible()
    assert_usable(page)

    record_result(open, build.boards(open, 1)[0].id, Result.BOTH_LOSE, by=Actor())
    page.evaluate("window.updated = new Promise(done => document.addEventListener('live:updated', done)); 0")
    page.evaluate("window.updated.then(() => true)")
    expect(page.locator("details[open] s")).to_be_visible()

    page.get_by_role("link", name="Why this opponent in round").last.tap()
    expect(page.get_by_role("heading", name="Why these colours?")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Standings").tap()
    page.get_by_text("Categories").tap()
    page.get_by_label("Rating").select_option(label="Rated under 2500")
    page.get_by_role("button", name="Show").tap()
    expect(page.locator("tbody tr")).to_have_count(2)
    expect(page.locator("tbody td").first).to_have_text("1")


def test_the_arbiter_orders_tiebreaks_by_keyboard_and_settles_what_they_leave(visit, arbiter):
    open = build.tournament(8, played=1, swiss_rounds=1, owner=arbiter, tiebreaks=["BH", "SB"])
    page = visit(open.manage_url + "tiebreaks/", arbiter)
    page.get_by_role("button", name="Add Games won").press("Enter")
    expect(page.locator("#said")).to_have_text("Games won is number 3 of 3.")
    page.get_by_role("button", name="Move Games won up").focus()
    for position in (2, 1):
        page.keyboard.press("Enter")
        expect(page.locator("#said")).to_have_text(f"Games won is number {position} of 3.")
    page.get_by_label("Variant of Buchholz").select_option("BH/C1")
    expect(page.get_by_text("Leaves out the least significant")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Change the tie-breaks").click()
    expect(page.get_by_text("from BH, SB to WON, BH/C1, SB")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Settle").first.click()
    assert_usable(page)
    winner = page.locator(".place label").last.inner_text()
    page.get_by_label(winner).fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr").first).to_contain_text(winner)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("tbody tr").first).not_to_contain_text(winner)

    for path in ("manage/rounds/1/checklist/", "crosstable/"):
        page.goto(open.get_absolute_url() + path)
        assert_usable(page)
