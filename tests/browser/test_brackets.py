"""Whole bracket events in a browser."""

import re

from playwright.sync_api import expect

from tests import build_brackets as brackets


def slip(page, number):
    return page.get_by_role("form", name=f"Match {number}", exact=True)


def win(page, number, side=0):
    """By keyboard, which does not have to wait for the matches to stop moving."""
    form = page.locator(f'.slip[aria-label="Match {number}"]')
    form.locator("> .btn").nth(side).press("Enter")
    expect(page.locator("#latest")).to_contain_text(f"Match {number}:")


def refresh(page):
    page.evaluate("htmx.trigger('#live', 'refresh')")


def test_a_10b_single_elimination_from_the_seeding_to_the_champion(visit, arbiter):
    made = brackets.bracket(10, start=False, owner=arbiter)
    page = visit(f"{made.manage_url}bracket/", arbiter)
    names = page.locator(".seeds bdi")

    page.get_by_label("Move Costa, Luis").press("ArrowUp")
    page.get_by_label("Move Eriksen, Tor").drag_to(
        page.get_by_label("Move Berg, Anna"), target_position={"x": 5, "y": 2}
    )
    page.get_by_label("Seed of Kováč, Ewa").fill("4")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save this order").click()
    expect(page.get_by_text("Seeded by hand.")).to_be_visible()
    page.wait_for_load_state()
    assert names.all_inner_texts()[:4] == ["Costa, Luis", "Eriksen, Tor", "Berg, Anna", "Kováč, Ewa"]

    expect(page.locator(".shapes b")).to_have_text(["10", "10a", "10b", "10c"])
    page.get_by_role("radio", name="10b").check()
    expect(page.locator("#W1 .bout")).to_have_count(5)
    page.get_by_text("Best of 3, 5 or more").click()
    page.get_by_label("Final", exact=True).select_option("3")
    expect(page.locator("#W4 h3")).to_have_text("Final, best of 3")
    page.get_by_role("button", name="Start the bracket").click()
    expect(slip(page, 1)).to_be_visible()

    phone = visit(f"{made.get_absolute_url()}bracket/", phone=True)
    phone.get_by_label("Follow an entrant").select_option(label="Costa, Luis")
    slip(page, 1).get_by_role("button", name="Call").click()
    expect(slip(page, 1)).to_contain_text("Table 1")
    refresh(phone)
    expect(phone.locator("#next-match")).to_have_text("Next: Round 1, match 1, against Gül, Zoé · Table 1")
    expect(phone.locator(".leg:visible h3")).to_have_text(["Round 1"])

    # What is typed for one match outlives the result of another.
    slip(page, 5).get_by_role("textbox").first.fill("7")
    page.wait_for_timeout(500)
    slip(page, 1).get_by_role("button", name="Costa, Luis wins").click()
    expect(slip(page, 1)).to_have_count(0)
    expect(slip(page, 5).get_by_role("textbox").first).to_have_value("7")
    slip(page, 5).get_by_role("textbox").last.fill("5")
    for number in range(2, 9):
        win(page, number)

    upper, lower = slip(page, 9).get_by_role("textbox").all()
    upper.fill("1")
    lower.fill("0")
    lower.press("Enter")
    expect(page.locator("#trouble")).to_have_text("1–0 does not yet decide a best of 3.")
    upper.fill("2")
    upper.press("Enter")
    expect(page.locator(".champion")).to_contain_text("Costa, Luis")
    assert brackets.match(made, 5).result.score == (70, 50)

    refresh(phone)
    expect(phone.locator("#next-match")).to_have_text("Champion")
    expect(phone.locator(".leg:visible h3")).to_have_text(["Final, best of 3"])
    phone.get_by_role("button", name="Previous round").click()
    expect(phone.locator(".leg:visible h3")).to_have_text(["Semi-finals"])


def test_a_double_elimination_of_24_with_a_correction_and_a_reset(visit, arbiter):
    made = brackets.bracket(24, double=True, owner=arbiter)
    page = visit(f"{made.manage_url}bracket/", arbiter)
    public = visit(f"{made.get_absolute_url()}bracket/")
    public.locator("#match-9").get_by_text("Berg, Anna").click()
    public.evaluate("canvas.scrollTo(120, 300)")
    for number in range(1, 25):
        win(page, number)

    # Match 1 was entered the wrong way round, and both its entrants have played on.
    page.locator("#match-1").click()
    page.get_by_role("button", name="Costa, Tor wins").click()
    expect(page.locator("#affected .bout small b")).to_have_text(
        [re.compile(f"match {n}$") for n in (9, 17, 21)]
    )
    page.get_by_role("button", name="Clear these 3 matches").click()
    expect(slip(page, 9)).to_contain_text("Costa, Tor")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#match-9")).to_contain_text("Berg, Awa")
    page.locator("#match-1").click()
    page.get_by_role("button", name="Costa, Tor wins").click()
    page.get_by_role("button", name="Keep the results").click()
    expect(page.locator("#match-9.decided")).to_contain_text("Costa, Tor")

    for number in range(25, 46):
        win(page, number)
    expect(slip(page, 47)).to_have_count(0)
    win(page, 46, side=1)
    expect(slip(page, 47)).to_contain_text("Reset")
    win(page, 47, side=1)
    page.get_by_role("button", name="Finish the event").click()
    expect(page.get_by_text("Finished", exact=True)).to_be_visible()

    refresh(public)
    expect(public.locator(".champion")).to_contain_text("Berg, Anna")
    expect(public.locator("p.followed")).to_have_count(6)
    assert public.evaluate("[canvas.scrollLeft, canvas.scrollTop]") == [120, 300]
    entrants = public.request.get(f"{made.get_absolute_url()}bracket.json").json()["entrants"]
    assert sorted({entrant["place"][0] for entrant in entrants}) == [1, 2, 3, 4, 5, 7, 9, 13, 17]


def test_a_tap_is_ignored_on_a_match_that_has_just_moved_under_the_finger(visit, arbiter):
    made = brackets.bracket(8, owner=arbiter)
    page = visit(f"{made.manage_url}bracket/", arbiter)
    page.evaluate("performance.now = () => 0")
    box = slip(page, 1).get_by_role("button").first.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(slip(page, 1)).to_have_count(0)
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    win(page, 4)
    assert set(brackets.state(made).results) == {"W1.1", "W1.4"}
