"""The pages around a PDF: the menu, the wait, and the print view that stands in without Pango."""

import threading

import pytest
from playwright.sync_api import expect

from tests import build
from tournaments.printing import lanes
from tournaments.printing.shelf import Shelf
from tournaments.views.documents import pdf


@pytest.fixture
def shelf(monkeypatch):
    monkeypatch.setattr(lanes, "SHELF", Shelf(10**7))
    return lanes.SHELF


def test_the_waiting_page_goes_on_by_itself_and_the_print_view_keeps_its_notice_off_the_paper(
    visit, shelf, monkeypatch
):
    free = threading.Event()

    def without_pango(html):
        assert free.wait(30)

    monkeypatch.setattr(lanes, "PUBLIC", lanes.Lane(without_pango, shelf, length=1, seats=1, patience=0))
    monkeypatch.setattr(pdf, "RETRY_SECONDS", 1)
    page = visit(build.tournament(played=1).get_absolute_url() + "rounds/1.pdf", phone=True)
    expect(page.get_by_role("heading")).to_have_text("Making your PDF")
    free.set()

    expect(page.get_by_role("heading")).to_have_text("Round 1 pairings", timeout=15_000)
    expect(page.get_by_role("row")).to_have_count(5)
    expect(page.get_by_text("installs Pango")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.get_by_text("installs Pango")).to_be_hidden()


def test_the_menu_prints_the_round_in_one_click(visit, arbiter):
    tournament = build.tournament(played=2, owner=arbiter)
    page = visit(f"{tournament.manage_url}files/", arbiter, phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.context.expect_event("response", lambda response: ".pdf" in response.url) as answer:
        page.get_by_role("link", name="Print round 2").click()
    assert answer.value.url.endswith("/manage/print/rounds/2/pack.pdf")
    assert answer.value.headers["content-type"] == "application/pdf"
