"""The entrants' pages in a browser."""

from playwright.sync_api import expect

from tests import build


def test_two_desks_check_in_while_one_edits(visit, arbiter):
    event = build.tournament(8, owner=arbiter)
    laptop = visit(f"{event.manage_url}entrants/", arbiter)
    phone = visit(f"{event.manage_url}entrants/", arbiter, phone=True)
    laptop.get_by_role("button", name="Edit Berg, Anna").click()
    editor = laptop.get_by_role("form", name="Berg, Anna")
    editor.get_by_label("Rating").fill("1000")

    phone.get_by_role("searchbox").fill("gul")
    expect(phone.locator("#rows tr")).to_have_count(1)
    phone.get_by_role("searchbox").press("ArrowDown")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("link", name="Checked in 1")).to_be_visible()
    expect(phone.get_by_role("searchbox")).to_be_focused()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    expect(laptop.get_by_role("button", name="Here: Gül, Zoé")).to_be_visible(timeout=10_000)
    editor.get_by_role("button", name="Save").click()
    expect(laptop.locator("#rows tr").last).to_contain_text("Berg, Anna")
    expect(laptop.get_by_role("button", name="Edit Berg, Anna")).to_be_focused()

    for _ in range(2):  # a row that has moved still works, more than once
        laptop.get_by_role("button", name="Check in Berg, Anna").click()
        expect(laptop.get_by_role("link", name="Checked in 2")).to_be_visible()
        laptop.get_by_role("button", name="Here: Berg, Anna").click()
        expect(laptop.get_by_role("link", name="Checked in 1")).to_be_visible()

    phone.context.set_offline(True)
    phone.get_by_role("button", name="Here: Gül, Zoé").click()
    expect(phone.get_by_role("alert")).to_contain_text("did not reach the server")


def test_a_messy_list_is_put_right_in_its_preview(visit, arbiter):
    event = build.tournament(0, owner=arbiter)
    page = visit(f"{event.manage_url}entrants/", arbiter)
    data = "Winter Open\nJméno;Síla\nŠťastný;1500\nAnna;900\nAnna;800\nTest;1\n".encode("cp1250")
    page.get_by_label("List file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": data})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Encoding").select_option("cp1250")
    expect(page.get_by_text("Read as cp1250")).to_be_visible()
    page.get_by_label("Síla").select_option("rating")
    expect(page.get_by_role("cell", name="1500")).to_be_visible()
    page.get_by_role("row", name="Test").get_by_label("Leave out").click()  # the row is then redrawn
    expect(page.get_by_text("1 left out")).to_be_visible()
    page.get_by_label("Name on line 5").fill("Anna K.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Pair round 1")).to_be_visible()

    page.get_by_label("Name", exact=True).fill("Ben")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added Ben.")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    assert dict(event.entrants.values_list("name", "rating")) == {
        "Šťastný": 1500,
        "Anna": 900,
        "Anna K.": 800,
        "Ben": 0,
    }
