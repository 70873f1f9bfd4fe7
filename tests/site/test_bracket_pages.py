"""The bracket as the public sees it, and on paper."""

import io
import re
from itertools import combinations

import pytest
from django.template.loader import render_to_string
from pypdf import PdfReader
from weasyprint import HTML

from pairing.elimination import Variant, as_json, build
from tests import build as events
from tests import build_brackets as brackets
from tournaments import snapshot
from tournaments.brackets import sheets
from tournaments.brackets.scene import scene_of
from tournaments.formats import format_of
from tournaments.printing.paper import PAPERS

pytestmark = pytest.mark.django_db

AWKWARD = [
    "Wolfeschlegelsteinhausenbergerdorff " * 2,
    "W" * 100,
    "Непомнящий, Ян Александрович",
    "محمد بن موسى عبد الرحمن الخوارزمي",
    "בוריס אברמוביץ גלפנד",
    "<b>Nguyễn</b> Ngọc Trường Sơn",
]


def with_awkward_names(tournament):
    for number, name in enumerate(AWKWARD, 1):
        tournament.entrants.filter(number=number).update(name=name)
    return tournament


def pdf_pages(client, url):
    return PdfReader(io.BytesIO(client.get(url).content)).pages


def test_the_json_extends_the_engines(client):
    made = brackets.bracket(5, played=None)
    data, wiring = client.get(f"/t/{made.slug}/bracket.json").json(), as_json(build(5))
    assert data["slots"] == wiring["slots"]
    assert [{key: match[key] for key in wiring["matches"][0]} for match in data["matches"]] == wiring[
        "matches"
    ]
    assert [entrant["place"] for entrant in data["entrants"]] == [[1, 1], [2, 2], [3, 4], [3, 4], [5, 5]]


def test_places_are_shared_as_the_format_shares_them():
    made = brackets.bracket(12, double=True, played=None)
    places = format_of(made).places(snapshot.load(made))
    assert [place.first for place in places] == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9]


def test_an_entrant_is_told_their_matches_and_the_next_one():
    made = brackets.bracket(4, double=True, played=1)
    state, entrant = snapshot.load(made), made.entrants.get(number=4).pk
    assert [(m.opponent_label, m.result) for m in format_of(made).matches(state, entrant)] == [
        ("Berg, Anna", "Lost"),
        ("Loser of 2", ""),
    ]
    assert format_of(made).whereabouts(state)[entrant].stage == "Losers’ round 1, match 3"


def test_a_draw_is_not_public_before_the_start(client):
    made = brackets.bracket(5, start=False)
    assert "Berg" not in client.get(f"/t/{made.slug}/bracket/").text
    assert client.get(f"/t/{made.slug}/bracket.json").json()["entrants"] == []
    assert "has not been drawn" in pdf_pages(client, f"/t/{made.slug}/bracket.pdf")[0].extract_text()


def test_a_swiss_has_no_bracket(client):
    assert client.get(f"/t/{events.tournament().slug}/bracket/").status_code == 404


def test_names_stay_text_and_short_where_asked(client):
    made = with_awkward_names(brackets.bracket(8))
    assert "<b>Nguy" not in client.get(f"/t/{made.slug}/bracket/").text
    made = brackets.bracket(4, short_names=True)
    for path in ("bracket/", "bracket.json"):
        text = client.get(f"/t/{made.slug}/{path}").text
        assert ("Anna B." in text, "Berg" in text) == (True, False)


def test_the_page_takes_as_many_queries_for_a_large_bracket(client, django_assert_max_num_queries):
    made = brackets.bracket(100, double=True, played=10)
    with django_assert_max_num_queries(9):
        assert client.get(f"/t/{made.slug}/bracket/").text.count('class="bout') == 199


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("double", "most"), [(False, 32), (True, 16)])
def test_small_brackets_fit_one_page(paper, double, most):
    for entrants in range(2, most + 1):
        for variant in Variant:
            layout = sheets.lay_out(build(entrants, double, variant, third_place=True), PAPERS[paper])
            assert (len(layout.pages), layout.is_cut) == (1, False)


def test_sheets_are_filled_or_blank_on_the_paper_asked_for(arbiter, arbiter_client):
    made = brackets.bracket(24, double=True, played=9, owner=arbiter)
    first, second = pdf_pages(arbiter_client, f"/t/{made.slug}/bracket.pdf")
    assert re.search(r"loser to 17, p\. 2", first.extract_text())
    assert "Berg, Anna" in first.extract_text()
    assert "Loser of 10, p. 1" in second.extract_text()
    [blank] = pdf_pages(arbiter_client, f"{made.manage_url}print/bracket.pdf?blank=1&paper=a3")
    assert "Berg" not in blank.extract_text()
    assert sorted(round(side * 25.4 / 72) for side in blank.mediabox[2:]) == [297, 420]
    [sheet] = pdf_pages(arbiter_client, f"{made.manage_url}print/bracket.pdf?entrants=6")
    assert "6 entrants" in sheet.extract_text()


@pytest.mark.parametrize(("entrants", "double"), [(16, True), (32, False), (40, True)])
def test_no_text_is_below_7_pt_or_runs_into_its_neighbour(entrants, double):
    made = with_awkward_names(brackets.bracket(entrants, double=double, played=entrants // 2 + 2))
    scene = scene_of(snapshot.read(made))
    layout = sheets.lay_out(scene.bracket, PAPERS["a4"])
    context = {
        "tournament": made,
        "paper": PAPERS["a4"],
        "layout": layout,
        "title": "Bracket",
        "pages": sheets.pages(scene, layout),
    }
    html = re.sub("<link.*>", "", render_to_string("print/bracket.html", context))
    pages = HTML(string=html).render(stylesheets=["static/css/print.css"]).pages
    assert len(pages) == len(layout.pages)
    for page in pages:
        lines = list(printed_lines(page))
        assert len(lines) > 10
        assert min(size for size, *_rest in lines) > 6.99
        for (_size, text, *one), (_size, other_text, *other) in combinations(lines, 2):
            overlap = [min(a[1], b[1]) - max(a[0], b[0]) for a, b in zip(one, other, strict=True)]
            assert min(overlap) < 1.5, (text, other_text)


def printed_lines(page):
    """Each line of the drawing as its size in points, its text, and its extent across and down in pixels."""
    for block in page._page_box.descendants(placeholders=True):
        if block.element_tag == "i" and block.style["position"] == "absolute":
            for line in block.children:
                width = min(line.width, block.width) if block.style["overflow"] == "hidden" else line.width
                x, y = line.position_x, line.position_y
                yield (
                    block.style["font_size"] * 0.75,
                    block.element.text,
                    (x, x + width),
                    (y, y + line.height),
                )
