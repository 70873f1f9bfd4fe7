import random
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from pairing.swiss import pair_round
from tests import build
from tests.browser.desk import create, fill_in, go, names_at, press, publish
from tournaments import ranking, snapshot
from tournaments.accounts import first_owner_path
from tournaments.models import Tournament


def test_51_players_play_9_rounds_on_a_new_site(visit):
    page, dice = visit(first_owner_path()), random.Random(51)
    page.get_by_label("Username").fill("chief")
    page.get_by_role("textbox", name="Password", exact=True).fill(build.PASSWORD)
    page.get_by_label("Password confirmation").fill(build.PASSWORD)
    press(page, "Create my account")
    home = create(page, "Harbour Open", entrants=51, rounds=9)
    rows = "".join(f"{entrant.name}\t{entrant.rating}\n" for entrant in build.entrants(51))
    page.get_by_label("Names or spreadsheet cells").fill(f"Name\tRating\n{rows}")
    press(page, "Add these")
    press(page, "Import")
    go(page, "Pair round 1")
    publish(page, 1)

    phone = visit(f"{home}rounds/", phone=True)
    expect(phone.get_by_text("There is nothing here")).to_be_visible()
    press(page, "Share by link")
    phone.clock.install()
    phone.reload()
    for number in range(2, 10):
        fill_in(page, dice)
        publish(page, number)
    phone.clock.run_for(5000)
    for name in names_at(page, 1):
        expect(phone.locator("tbody tr").first).to_contain_text(name)
    fill_in(page, dice)
    printed = page.request.get(page.get_by_role("link", name="Print this round").get_attribute("href"))
    assert "Round 9" in PdfReader(BytesIO(printed.body())).pages[0].extract_text()
    press(page, "Finish the event")

    final = snapshot.read(Tournament.objects.get(finished=True))
    assert [state.draw for state in final.rounds] == [pair_round(final.event.before(n)) for n in range(1, 10)]
    assert len({state.draw.bye for state in final.rounds}) == 9
    rows = ranking.table(final).rows
    assert sum(row.points for row in rows) == 9 * 26 * 10
    phone.goto(f"{home}standings/")
    expect(phone.locator("tbody tr").first).to_contain_text(final.by_number(rows[0].number).name)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
