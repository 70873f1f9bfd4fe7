"""Whole days, with what goes wrong in them: a chief arbiter's and a school's."""

import random
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from pairing import trf
from pairing.event import Outcome
from tests import build
from tests.browser.desk import board, create, fill_in, go, names_at, press, publish, type_results
from tournaments import snapshot
from tournaments.models import Tournament


def upload(page, entrants):
    rows = "".join(f"{';'.join(e.name.split(', '))};{e.rating}\r\n" for e in entrants)
    text = f"Hafen-Open: Meldeliste\r\n\r\nNachname;Vorname;Elo\r\n{rows}"
    if not page.get_by_label("List file").is_visible():
        page.get_by_text("Paste or import a list").click()
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
    page.get_by_label("List file").set_input_files(file)
    press(page, "Preview")


def add(page, name):
    page.get_by_role("textbox", name="Name", exact=True).fill(name)
    press(page, "Add entrant")
    expect(page.get_by_text(f"Added {name}")).to_be_visible()


def open_entrant(page, name):
    go(page, "Entrants")
    page.get_by_role("searchbox").fill(name)
    go(page, name)


def by_hand(page, move, *names):
    for name in names:
        page.get_by_label(name).check()
    press(page, move)


def text_of_pdf(page, link):
    body = page.request.get(page.get_by_role("link", name=link).first.get_attribute("href")).body()
    return "".join(sheet.extract_text() for sheet in PdfReader(BytesIO(body)).pages)


def test_a_chief_arbiters_day(visit, arbiter):
    page, dice, field = visit("/manage/", arbiter), random.Random(1), build.entrants(30)
    page.on("dialog", lambda dialog: dialog.accept())
    home = create(page, "Hafen-Open", entrants=30, rounds=4)

    # The night before: a German spreadsheet, then the same list with a new rating.
    upload(page, field)
    press(page, "Import")
    field[9].rating = 2555
    upload(page, field)
    expect(page.get_by_text("1 to update")).to_be_visible()
    press(page, "Import")

    # Two desks check in. Two never come.
    press(page, "Pair only those checked in")
    press(page, "Mark everyone as here")
    second_desk = visit(f"{home}manage/entrants/", arbiter, phone=True)
    for typed, name in (("muller noor", "Müller, Noor"), ("gul zoe", "Gül, Zoé")):
        second_desk.get_by_role("searchbox").fill(typed)
        expect(second_desk.locator("#rows tr")).to_have_count(1)
        press(second_desk, f"Here: {name}")
        expect(second_desk.get_by_role("button", name=f"Check in {name}")).to_be_visible()

    # The draft shows a mistyped rating, and its owner needs a fixed table.
    go(page, "Pair round 1")
    expect(page.get_by_text("28 entrants will be paired")).to_be_visible()
    press(page, "Pair round 1")
    open_entrant(page, "Berg, Anna")
    page.get_by_label("Rating").fill("1600")
    page.get_by_label("Fixed table").fill("3")
    press(page, "Save")
    go(page, "Rounds")
    press(page, "Pair again")
    press(page, "Publish round 1")
    press(page, "Share by link")
    assert "Berg, Anna" in names_at(page, 3)
    assert "Berg, Anna" in text_of_pdf(page, "Print this round")

    # Two latecomers get a board of their own.
    first_board = names_at(page, 1)
    go(page, "Entrants")
    add(page, "Late, Lou")
    add(page, "Later, Max")
    go(page, "Rounds")
    go(page, "Seat them")
    by_hand(page, "Seat them together", "Late, Lou", "Later, Max")
    press(page, "Make the change")
    go(page, "Done")
    assert (names_at(page, 1), sorted(names_at(page, 15))) == (first_board, ["Late, Lou", "Later, Max"])

    # A deputy joins by link, and types slips on a phone.
    go(page, "Staff")
    press(page, "Make a link")
    deputy = visit(page.locator(".handout a").get_attribute("href"), phone=True)
    deputy.get_by_label("Username").fill("deputy")
    deputy.get_by_role("textbox", name="Password", exact=True).fill(build.PASSWORD)
    deputy.get_by_label("Password confirmation").fill(build.PASSWORD)
    press(deputy, "Create my account")
    go(page, "Rounds")
    expect(page.locator("#pad")).to_be_visible()
    board(deputy, 1).get_by_role("button", name=first_board[0]).tap()
    expect(deputy.get_by_text("Saved. Board 1: 1–0")).to_be_visible()
    type_results(page, "1b")
    press(page, "Keep theirs")

    # A no-show is withdrawn, and one game goes to appeal.
    no_show = names_at(page, 2)[1]
    type_results(page, "2+")
    press(page, f"Withdraw {no_show}")
    expect(page.locator("#no-shows")).to_contain_text("is withdrawn")
    board(page, 4).get_by_role("link").click()
    page.get_by_role("button", name="Adjourned").click()
    fill_in(page, dice)
    expect(page.get_by_role("checkbox", name="Only the 1 adjourned")).to_be_visible()

    # A bye request, and then someone unpairs a round that has results.
    open_entrant(page, "Late, Lou")
    press(page, "Give bye")
    go(page, "Rounds")
    publish(page, 2)
    fill_in(page, dice)
    page.get_by_text("More", exact=True).click()
    press(page, "Unpair")
    press(page, "Undo")
    expect(page.get_by_text("All results are in")).to_be_visible()
    publish(page, 3)

    # A result of round 1 was the wrong way round. The published pairings stay.
    third_round = names_at(page, 1)
    go(page, "Round 1")
    board(page, 1).get_by_role("button", name=first_board[1]).click()
    expect(page.get_by_role("row", name=first_board[1])).to_contain_text("→")
    press(page, "Save the result")
    go(page, "Rounds")
    assert names_at(page, 1) == third_round
    fill_in(page, dice)
    publish(page, 4)
    fill_in(page, dice)

    # The appeal holds up the end, and the report is checked before it is sent.
    press(page, "Finish the event")
    expect(page.get_by_role("alert").first).to_contain_text("Round 1 still needs a result on board 4.")
    go(page, "Round 1")
    type_results(page, "4d")
    go(page, "Rounds")
    press(page, "Finish the event")
    go(page, "Print and export")
    expect(page.get_by_text("FIDE ID").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    players = {
        player.name: player for player in trf.read(download.value.path().read_text("utf-8")).event.players
    }
    outcomes = {name: "".join(game.outcome for game in player.games) for name, player in players.items()}
    assert (outcomes[no_show], outcomes["Late, Lou"][1], outcomes[first_board[1]][0]) == ("-ZZZ", "H", "1")


CHILDREN = [
    "Ada",
    "Ben",
    "Cleo",
    "Dev",
    "Eli",
    "Fay",
    "Gus",
    "Hana",
    "Ivy",
    "Jon",
    "Kai",
    "Lea",
    "Sam",
    "Sam",
]


def test_a_schools_afternoon_on_one_tablet(visit, arbiter):
    page, dice = visit("/manage/", arbiter, phone=True), random.Random(2)
    page.on("dialog", lambda dialog: dialog.accept())
    home = create(page, "Tuesday club", entrants=14)

    # First names are enough, but two children share one.
    page.get_by_label("Names or spreadsheet cells").fill("\n".join(CHILDREN))
    press(page, "Add these")
    page.get_by_label("Name on line 14").fill("Sam T.")
    press(page, "Import")
    expect(page.locator("#rows tr")).to_have_count(14)

    # Ada and Hana are sisters, and would meet in round 1.
    go(page, "Barred pairs")
    page.get_by_label("This entrant").select_option(label="Ada")
    page.get_by_label("Must not meet").select_option(label="Hana")
    press(page, "Bar this pair")
    go(page, "Rounds")
    expect(page.get_by_role("row", name="Swiss")).to_contain_text("5 rounds")
    expect(page.get_by_role("row", name="Round robin")).to_contain_text("13 rounds")
    publish(page, 1)
    assert "Ada" in names_at(page, 1)
    assert "Hana" not in names_at(page, 1)

    # The wrong winner is tapped, and undone in one tap.
    board(page, 1).get_by_role("button", name="Ada").tap()
    press(page, "Undo")
    expect(page.get_by_text("Board 1: no result")).to_be_visible()
    fill_in(page, dice)

    # A fifteenth child arrives. A parent wants no full names online.
    go(page, "Entrants")
    add(page, "Zoe Quinlan")
    page.get_by_role("link", name="Private: share it").click()
    page.get_by_label("Unlisted").check()
    page.get_by_label("Shorten children").check()
    press(page, "Save")
    go(page, "Rounds")
    publish(page, 2)
    projector = visit(f"{home}screen/")
    expect(projector.locator("body")).to_contain_text("Zoe Q.")
    assert "Quinlan" not in projector.content()
    fill_in(page, dice)

    # All but two go home, and those two have already met.
    staying = names_at(page, 1)
    leaving = Tournament.objects.get().entrants.exclude(name__in=staying)
    leaving.exclude(id=leaving[0].id).update(withdrawn_from=3)
    open_entrant(page, leaving.get(withdrawn_from=None).name)
    press(page, "Withdraw")
    go(page, "Rounds")
    expect(page.get_by_text("Round 3 has no legal pairing")).to_be_visible()
    press(page, "Pair round 3")
    press(page, "Allow the fewest breaches")
    expect(page.get_by_text("Against the rules")).to_be_visible()
    press(page, "Publish round 3")
    assert sorted(names_at(page, 1)) == sorted(staying)
    fill_in(page, dice)

    # Time runs out. Certificates, and next week's event.
    page.get_by_text("More", exact=True).click()
    press(page, "Finish early")
    winner = page.locator("tbody tr bdi").first.text_content()
    final = snapshot.read(Tournament.objects.get(finished=True))
    assert [outcome for _child, outcome in final.round(2).unpaired] == [Outcome.PAIRING_BYE]
    go(page, "Print and export")
    assert winner in text_of_pdf(page, "First three places")
    go(page, "Settings")
    go(page, "Copy this tournament")
    press(page, "Make the copy")
    expect(page.locator("#rows tr")).to_have_count(15)
