from playwright.sync_api import expect

from pairing import trf
from tests.pairing.trf.samples import FIVE, file


def chosen(text):
    return {"name": "open.trf", "mimeType": "text/plain", "buffer": text.encode("cp1252")}


def test_an_arbiter_previews_a_file_imports_it_and_downloads_its_report(visit, arbiter):
    page = visit("/manage/import/", arbiter)
    preview = page.locator("#preview")
    page.get_by_label("File").set_input_files(chosen(file(*FIVE).replace("3 w 1", "9 w 1")))
    expect(preview).to_contain_text("Line 5")

    page.get_by_label("File").set_input_files(chosen(file(*FIVE)))
    page.get_by_label("Encoding").select_option("cp1250")
    expect(preview).to_contain_text("Sřrensen")
    page.get_by_label("Encoding").select_option("cp1252")
    expect(preview).to_contain_text("Sørensen")
    page.get_by_role("button", name="Import").click()

    page.get_by_role("link", name="Print and export").click()
    expect(page.get_by_text("Only 1 of 3 rounds")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    assert download.value.suggested_filename == "example-open.trf"
    assert (
        trf.read(download.value.path().read_text("utf-8")).event.players
        == trf.read(file(*FIVE)).event.players
    )
