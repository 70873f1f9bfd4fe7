"""The projector's view fits the display and shows everyone."""

from playwright.sync_api import expect

from tests import build, build_brackets

FITS = """() => [...document.querySelectorAll('#stage table')].every((table) => {
    const box = table.getBoundingClientRect(), room = stage.getBoundingClientRect();
    const whole = [...table.querySelectorAll('th, td')].every((c) => c.scrollWidth <= c.clientWidth);
    return whole && box.bottom <= Math.min(room.bottom + 1, innerHeight) && box.right <= room.right + 1;
})"""


def project(visit, tournament):
    page = visit("about:blank")
    page.clock.install()
    page.goto(f"{tournament.get_absolute_url()}screen/")
    expect(page.locator("#stage > *").first).to_be_visible()
    return page


def test_a_school_event_is_one_screen_of_large_type_that_moves_on_to_the_standings(visit):
    tournament = build.tournament(14, short_names=True)
    build.publish(tournament)
    page = project(visit, tournament)
    expect(page.locator("#stage tbody tr")).to_have_count(14)
    expect(page.locator("#stage tbody tr").first).to_contain_text("Anna B.1 White")
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    assert page.evaluate("parseFloat(getComputedStyle(stage.firstChild).fontSize)") >= 28
    assert page.evaluate(FITS)

    build.play(tournament, 1)
    page.clock.run_for(5000)
    expect(page.get_by_role("heading")).to_have_text("Standings after round 1")
    expect(page.locator("#stage")).to_contain_text("Points")


def test_a_large_field_is_paged_by_name_on_any_display(visit):
    tournament = build.tournament(151)
    build.publish(tournament)
    page = project(visit, tournament)
    names = page.locator("#source tbody th").all_text_contents()
    assert len(set(names)) == 151

    shown = []
    while len(shown) < len(names):
        assert page.evaluate(FITS)
        shown += page.locator("#stage tbody th").all_text_contents()
        page.clock.run_for(10_000)
    assert shown == names

    page.keyboard.press("p")
    page.keyboard.press("ArrowRight")
    page.clock.run_for(10_000)
    expect(page.locator("#folio")).to_contain_text("Page 2 of")

    page.set_viewport_size({"width": 600, "height": 1000})
    expect(page.locator("#stage table")).to_have_count(1)
    assert page.evaluate(FITS)


def test_a_large_bracket_is_shown_in_parts_that_leave_nobody_out(visit):
    page = project(visit, build_brackets.bracket(40, double=True))
    in_view = """() => [...stage.querySelectorAll('bdi')].filter((name) => {
        const box = name.getBoundingClientRect(), room = stage.getBoundingClientRect();
        return box.top >= room.top && box.bottom <= room.bottom && box.x >= room.x && box.right <= room.right;
    }).map((name) => name.textContent)"""
    shown = set()
    for _ in range(int(page.locator("#folio").text_content().split()[-1])):
        shown.update(page.evaluate(in_view))
        page.keyboard.press("PageDown")
    assert shown >= {entrant.name for entrant in build.entrants(40)}
