"""What the PDFs say, read back from the files."""

import io
import re
from datetime import date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.template.loader import render_to_string
from django.utils import timezone
from pypdf import PdfReader
from weasyprint import HTML

from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.rounds import pair_round
from tournaments.models import Bar, Entrant, Match, Tournament
from tournaments.printing import cells, render
from tournaments.printing.paper import PAPERS
from tournaments.views.documents import rounds

pytestmark = pytest.mark.django_db

ROUND_SHEETS = ["rounds/1.pdf", "rounds/1/names.pdf", "rounds/1/slips.pdf", "rounds/1/pack.pdf"]


def read(response):
    assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
    return PdfReader(io.BytesIO(response.content))


def pages(response):
    """Each page's text, with any run of space as one."""
    return [" ".join(re.sub("[\t\0]", " ", page.extract_text()).split()) for page in read(response).pages]


def text(response):
    return " ".join(pages(response))


def public(client, tournament, sheet):
    return client.get(tournament.get_absolute_url() + sheet)


def staff(client, tournament, sheet):
    return client.get(f"{tournament.manage_url}print/{sheet}")


def test_every_board_is_printed_whole_under_a_header_with_page_number_and_local_time(client):
    tournament = build.tournament(101, played=1, time_zone="Asia/Tokyo")
    before = datetime.now(ZoneInfo("Asia/Tokyo")).replace(microsecond=0, tzinfo=None)
    sheets = pages(public(client, tournament, "rounds/1.pdf"))

    assert len(sheets) == 2
    for number, page in enumerate(sheets, 1):
        for words in ("Test Open", "Round 1 pairings", "Board White", f"Page {number} / 2"):
            assert words in page
        made = datetime.strptime(re.search(r"Made (.+?) JST", page)[1], "%d %b %Y, %H:%M:%S")
        assert 0 <= (made - before).total_seconds() < 600
        assert "DRAFT" not in page
    for b in build.boards(tournament, 1):
        row = f"{b.number} {b.white.name} {b.white.rating} 0 {b.written} {b.black.name} {b.black.rating} 0"
        assert sum(row in page for page in sheets) == 1, row
    assert re.search(r"\d{4} 0 Bye", sheets[1])


def test_by_name_is_alphabetical_and_gives_board_colour_and_opponent(client):
    tournament = build.tournament(5)
    Entrant.objects.filter(name="Berg, Anna").update(name="Ébert, Anna")
    build.publish(tournament)
    printed = text(public(client, tournament, "rounds/1/names.pdf"))

    rows = {"Fox, Kim": "Fox, Kim – Bye"}
    for b in build.boards(tournament, 1):
        rows[b.white.name] = f"{b.white.name} {b.number} White {b.black.name}"
        rows[b.black.name] = f"{b.black.name} {b.number} Black {b.white.name}"
    order = ["Costa, Luis", "Diallo, Awa", "Ébert, Anna", "Eriksen, Tor", "Fox, Kim"]
    assert " ".join(rows[name] for name in order) in printed


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_pack_starts_each_sheet_on_a_new_page_with_ten_slips_to_a_page(client, paper):
    tournament = build.tournament(22, played=1, paper=paper)
    sheets = pages(public(client, tournament, "rounds/1/pack.pdf"))
    titles = ["Round 1 pairings", "Round 1 by name", "Round 1 result slips", "Round 1 result slips"]
    assert [title in page for title, page in zip(titles, sheets, strict=True)] == [True] * 4
    assert [page.count("Circle the result") for page in sheets] == [0, 0, 10, 1]
    last = build.boards(tournament, 1)[-1]
    assert f"Board 11 · Round 1 Test Open White: {last.white.name} Black: {last.black.name}" in sheets[-1]


def test_a_draft_is_marked_on_every_page_and_is_never_public(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    sheets = pages(staff(arbiter_client, tournament, "rounds/1/pack.pdf"))
    assert ["DRAFT: not published" in page for page in sheets] == [True] * 3
    assert sheets[-1].count("· DRAFT") == 4  # slips are cut away from the page's foot
    assert {public(arbiter_client, tournament, sheet).status_code for sheet in ROUND_SHEETS} == {404}


def test_a_changed_board_is_marked(client):
    tournament = build.tournament(4, played=1)
    Match.objects.filter(board=2).update(changed_at=timezone.now())
    printed = text(public(client, tournament, "rounds/1.pdf"))
    assert "* Changed since publication" in printed
    assert ("1*" in printed, "2*" in printed) == (False, True)


def test_children_have_short_names_in_public_and_nothing_private_is_on_any_sheet(arbiter, arbiter_client):
    tournament = build.tournament(4, played=1, owner=arbiter, short_names=True)
    Entrant.objects.update(birth="2019/03/04", contact="parent@example.org", fide_id="7654321")
    for sheet in ("rounds/1/pack.pdf", "players.pdf"):
        full = text(staff(arbiter_client, tournament, sheet))
        short = text(public(arbiter_client, tournament, sheet))
        assert "Berg, Anna" in full
        assert "Anna B." in short
        assert not re.search("Berg|7654321", short)
        assert not re.search("2019|parent@", full + short)


def test_markup_stays_text_and_the_file_name_is_safe(client):
    name = '</style>"} ../Été \\ <b>'
    tournament = build.tournament(2, name=name)
    Entrant.objects.filter(name="Berg, Anna").update(name="<i>A</i> &amp; Ян", club="<img src=x>")
    response = public(client, tournament, "players.pdf")
    assert name in text(response)
    assert "<i>A</i> &amp; Ян <img src=x>" in text(response)
    assert response["Content-Disposition"] == "inline; filename*=utf-8''style-%C3%A9t%C3%A9-b-players.pdf"


def test_long_names_wrap_inside_their_column(settings):
    tournament = build.tournament(4, name="M" * 120)
    names = ["W" * 100, "Непомнящий-" * 9, "محمد عبد الرحمن " * 6, "אברהם" * 20]
    for entrant, name in zip(tournament.entrants.all(), names, strict=True):
        Entrant.objects.filter(id=entrant.id).update(name=name.strip())
    build.publish(tournament)
    context = {"tournament": tournament, "paper": PAPERS["a4"], **rounds.pack(snapshot.read(tournament), 1)}
    fetcher = render.StaticFiles(settings.STATICFILES_DIRS[0])
    html = HTML(
        string=render_to_string("print/round.html", context), base_url=render.BASE, url_fetcher=fetcher
    )

    checked = 0
    for page in html.render().pages:
        for box in page._page_box.descendants():
            if type(box).__name__ in ("TableCellBox", "MarginBox"):
                lines = [line for line in box.descendants() if type(line).__name__ == "TextBox"]
                for line in lines:
                    assert box.position_x <= line.position_x + 0.1
                    assert line.position_x + line.width <= box.position_x + box.margin_width() + 0.1, (
                        line.text
                    )
                checked += len(lines)
            if type(box).__name__ == "TableRowBox":
                assert all(a.position_x + a.width <= b.position_x for a, b in pairwise(box.children))
    assert checked > 100


@pytest.mark.parametrize(
    ("setting", "query", "size"),
    [("a4", "", (595, 842)), ("letter", "", (612, 792)), ("letter", "?paper=A3", (842, 1191))],
)
def test_the_poster_is_one_page_of_the_paper_asked_for(client, setting, query, size):
    tournament = build.tournament(2, paper=setting, name="Championship " * 9)
    response = public(client, tournament, f"poster.pdf{query}")
    (page,) = read(response).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert f"http://testserver/t/{tournament.slug}/" in text(response).replace(" ", "")


def test_an_unknown_paper_is_named_as_the_cause(client):
    response = public(client, build.tournament(2), "poster.pdf?paper=b9")
    assert response.status_code == 400
    assert "size of paper" in response.text


def test_the_check_in_list_shows_who_has_come_and_who_has_left(arbiter, arbiter_client):
    tournament = build.tournament(3, owner=arbiter)
    Entrant.objects.filter(name="Berg, Anna").update(present=True, name="Zed, Anna")
    Entrant.objects.filter(name="Costa, Luis").update(withdrawn_from=1)
    printed = text(staff(arbiter_client, tournament, "check-in.pdf"))
    assert "☐ Costa, Luis (withdrawn) 2590 ☐ Diallo, Awa 2580 ☑ Zed, Anna 2600" in printed


def test_the_settings_fit_one_page(arbiter, arbiter_client):
    tournament = build.tournament(
        owner=arbiter,
        acceleration="baku",
        points={"win": 30, "draw": 10},
        tiebreaks=["BH/C1", "SB"],
        schedule=["2027-01-31 14:30"],
    )
    for entrant in tournament.entrants.order_by("id")[:2]:
        Bar.objects.create(entrant=entrant, group=1, last_round=3)
    (page,) = pages(staff(arbiter_client, tournament, "settings.pdf"))
    for words in (
        "Acceleration Baku",
        "Win 3, draw 1, loss 0",
        "1. Buchholz, cut 1 (BH/C1) 2. Sonneborn-Berger (SB)",
        "Rounds 1–3: Berg, Anna / Costa, Luis",
        "Round 1: Sun 31 Jan 2027 14:30",
    ):
        assert words in page


def test_certificates_wait_for_the_end_and_go_to_all_who_share_a_place(arbiter, arbiter_client):
    tournament = build.tournament(6, played=1, owner=arbiter, tiebreaks=["WIN"], end_date=date(2027, 2, 1))
    refused = staff(arbiter_client, tournament, "certificates.pdf")
    assert (refused.status_code, "Finish the event first" in refused.text) == (409, True)

    Tournament.objects.update(finished=True, revision=99)
    scores = [(r == "1") + (r == "=") / 2 for b in build.boards(tournament, 1) for r in b.result]
    winners = pages(staff(arbiter_client, tournament, "certificates.pdf?top=1"))
    assert len(winners) == scores.count(max(scores)) > 1
    assert all("Joint 1st place" in page and "1 February 2027" in page for page in winners)
    everyone = pages(staff(arbiter_client, tournament, "certificates.pdf?top=all"))
    assert len(everyone) == 6
    assert sum("awarded to Anna Berg" in page for page in everyone) == 1
    assert staff(arbiter_client, tournament, "certificates.pdf?top=-1").status_code == 404


@pytest.mark.parametrize(
    ("format", "offered", "left_out"),
    [("swiss", "crosstable", "bracket"), ("round_robin", "slips", "bracket"), ("double", "bracket", "slips")],
)
def test_the_menu_offers_what_suits_the_format_and_every_link_prints(
    arbiter, arbiter_client, format, offered, left_out
):
    tournament = build.tournament(4, played=int(format != "double"), owner=arbiter, format=format)
    links = re.findall(
        r'href="([^"]+\.pdf)"', render_to_string("print/menu.html", {"tournament": tournament})
    )
    assert any(offered in link for link in links)
    assert not any(left_out in link for link in links)
    for link in links:
        assert "Test Open" in text(arbiter_client.get(link)), link


def test_merged_columns_line_up_by_their_units():
    rows = cells.tabbed([["2400", "950", ""], ["10½", "½", "−1"]])
    assert [row.replace(cells.FIGURE_SPACE, "_") for row in rows] == ["2400\t10½", "_950\t__½", "____\t−1"]


def test_merged_columns_carry_on_underneath_where_there_is_no_room():
    columns = [(code, ["10½"]) for code in ("BH", "SB", "PS")]
    wide = cells.figures(columns, em=10, room=1000)
    narrow = cells.figures(columns, em=10, room=wide.width - 1)
    assert (wide.heading, narrow.heading) == ("BH\tSB\tPS", "BH\tSB\nPS")
    assert narrow.rows == ["10½\t10½\n10½"]
    assert narrow.spread(5).width <= narrow.width + 5
