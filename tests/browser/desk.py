"""What an arbiter does again and again in a browser."""

import re

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def go(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def create(page, name, *, entrants, rounds=""):
    """From "My tournaments". Gives the tournament's public path."""
    go(page, "New tournament")
    page.get_by_role("textbox", name="Name", exact=True).fill(name)
    page.get_by_label("About how many entrants?").fill(str(entrants))
    page.get_by_label("Rounds, for a Swiss").fill(str(rounds))
    expect(page.locator("#formats")).to_contain_text("games")
    press(page, "Create")
    return page.get_by_role("link", name="Players’ view").get_attribute("href")


def publish(page, number):
    press(page, f"Pair round {number}")
    press(page, f"Publish round {number}")
    expect(page.locator("#pad")).to_be_visible()


def board(page, number):
    return page.get_by_role("group", name=f"Board {number}", exact=True)


def names_at(page, number):
    expect(page.locator("#pad")).to_be_visible()
    return board(page, number).get_by_role("button").all_text_contents()[::2]


def type_results(page, keys):
    """Type on the desk, and wait until the server has it all."""
    expect(page.locator("#pad")).to_be_visible()
    page.keyboard.type(keys)
    expect(page.locator("[data-state=saving], [data-state=unsaved]")).to_have_count(0, timeout=30_000)


def fill_in(page, dice):
    expect(page.locator("#pad")).to_be_visible()
    type_results(page, "".join(dice.choices("wwdbb", k=page.locator('[data-result="??"]').count())))
    expect(page.locator("#missing")).to_have_text(re.compile("All results are in|Only the . adjourned"))
