"""The public standings, crosstable, cards and reasons, as page, JSON and PDF."""

import re
from datetime import date
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from pairing.message import Refusal, _
from tests import build, build_brackets
from tournaments.actions.change import Actor, changing
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round
from tournaments.actions.tournaments import finish
from tournaments.results import Result

pytestmark = pytest.mark.django_db


@pytest.fixture
def get(client):
    return lambda tournament, path: client.get(tournament.get_absolute_url() + path)


def printed(response):
    assert response["Content-Type"] == "application/pdf"
    return " ".join(
        " ".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages).split()
    )


def cells(response):
    rows = re.findall(r'<tr id="e\d+">(.*)</tr>', response.text)
    return [[re.sub("<.*?>", "", cell) for cell in re.findall("<t[dh].*?</t[dh]>", row)] for row in rows]


def edit(tournament, *details):
    """Change the first entrants, strongest first."""
    entrants = list(tournament.entrants.order_by("-rating"))
    with changing(tournament, by=Actor()) as change:
        change.update_each(zip(entrants, details, strict=False))
        change.log("entrant", _("Edited entrants."))
    return entrants


def test_page_json_and_pdf_give_the_same_order(get):
    open = build.tournament(9, played=3)
    rows = get(open, "standings.json").json()["standings"]
    names = [row["name"] for row in rows]
    assert [row["points"] for row in rows] == sorted((row["points"] for row in rows), reverse=True)
    assert [row[1] for row in cells(get(open, "standings/"))] == names
    for path in ("standings.pdf", "crosstable.pdf"):
        text = printed(get(open, path))
        assert sorted(names, key=text.index) == names
        assert "after round 3" in text


def test_standings_after_an_earlier_round_are_what_was_shown_then(get):
    open = build.tournament(9, played=2)
    then = get(open, "standings.json").json()["standings"]
    build.play(open, build.publish(open))
    assert get(open, "standings.json?round=2").json()["standings"] == then
    assert get(open, "standings.json").json()["standings"] != then


def test_nobody_has_a_place_before_the_first_result(get):
    open = build.tournament(5)
    build.publish(open)
    assert get(open, "standings.json").json()["standings"] == []
    assert "after the first result" in get(open, "crosstable/").text
    assert "No result yet" in get(open, f"players/{build.boards(open, 1)[0].white.id}/").text


@pytest.mark.parametrize(
    "query", ["round=2", "round=0", "round=x", "round=²", "age=u11", "age=2015", "sex=x", "rating=high"]
)
def test_what_does_not_exist_is_not_found(get, query):
    open = build.tournament(4, played=1)
    assert {get(open, f"standings{end}?{query}").status_code for end in ("/", ".json", ".pdf")} == {404}


def test_a_draft_shows_nowhere(get):
    open = build.tournament(5, played=1)
    pair_round(open, 2, by=Actor())
    assert len(get(open, f"players/{open.entrants.first().pk}.json").json()["games"]) == 1
    assert get(open, "crosstable.json").json()["after_round"] == 1
    assert get(open, "rounds/2/boards/1/").status_code == 404


def test_another_tournaments_entrant_has_no_card_here(get):
    open, other = build.tournament(2), build.tournament(2)
    assert get(open, f"players/{other.entrants.first().pk}/").status_code == 404


class TestCategories:
    @pytest.fixture
    def open(self):
        open = build.tournament(8, played=3, start_date=date(2027, 6, 1))
        self.ids = [
            entrant.pk
            for entrant in edit(
                open,
                {"birth": "2015/01/01", "sex": "w", "club": "Échecs Nord"},
                {"birth": "2014/12/31", "sex": "w", "club": "echecs nord"},
                {"birth": "2019", "sex": "m", "rating": 1799},
                {"birth": "1977/12/31", "rating": 1800},
                {"birth": "1978/01/01", "rating": 0},
            )
        ]
        return open

    @pytest.mark.parametrize(
        ("query", "members"),
        [
            ("age=u12", {0, 2}),
            ("age=u8", {2}),
            ("age=s50", {3}),
            ("sex=w", {0, 1}),
            ("age=u12&sex=w", {0}),
            ("rating=1-1799", {2}),
            ("rating=1800-1999", {3}),
            ("rating=unrated", {4}),
            ("club=ECHECS+NORD", {0, 1}),
            ("club=Nowhere", set()),
        ],
    )
    def test_each_has_its_own_places_in_the_overall_order(self, get, open, query, members):
        everyone = get(open, "standings.json").json()["standings"]
        rows = get(open, f"standings.json?{query}").json()["standings"]
        wanted = [row for row in everyone if self.ids.index(row["id"]) in members]
        assert [(r["id"], r["overall_place"]) for r in rows] == [(r["id"], r["place"]) for r in wanted]
        assert [row["place"] for row in rows] == list(range(1, len(members) + 1))

    def test_the_form_offers_those_that_have_members(self, get, open):
        page = get(open, "standings/").text
        assert all(f'value="{key}"' in page for key in ("u8", "s50", "w", "1-1799", "unrated"))
        assert 'value="s65"' not in page

    def test_the_sheet_names_its_category(self, get, open):
        assert "Under 12 · Female" in printed(get(open, "standings.pdf?age=u12&sex=w"))


def test_a_childs_surname_birth_and_contact_stay_private_everywhere(get):
    school = build.tournament(4, played=1, short_names=True, tiebreaks=[])
    details = {
        "name": "Zwicky, Lina",
        "birth": "2017/03/09",
        "contact": "mum@example.org",
        "fide_id": "98765",
    }
    child = edit(school, details)[0]
    for path in ("standings", "crosstable", f"players/{child.pk}", "rounds/1/boards/1"):
        texts = [get(school, path + end).text for end in ("/", ".json")]
        if "boards" not in path:
            texts.append(printed(get(school, f"{path}.pdf")))
        for text in texts:
            assert "Lina Z." in text
            assert not re.search(r"Zwicky|\b2017\b|mum@|\b98765\b", text)


def test_names_and_clubs_stay_text(get):
    open = build.tournament(4, played=1, tiebreaks=["WIN"])
    first = edit(open, *[{"name": f"<b>{{0}} %s {n}", "club": '"><i>'} for n in range(4)])[0]
    for path in (
        "standings/",
        "standings/?club=<i>",
        "crosstable/",
        f"players/{first.pk}/",
        "rounds/1/boards/1/",
    ):
        assert not re.search(r"<b>\{0|<i>", get(open, path).text)
    assert "&lt;b&gt;{0} %s 0" in get(open, "standings/").text


def test_a_crosstable_names_each_opponent_by_their_line_even_where_places_are_shared(get):
    open = build.tournament(9, played=2)
    with changing(open, by=Actor()) as change:
        change.update(open, tiebreaks=[])
        change.log("settings", _("Dropped the tie-breaks."))
    rows = cells(get(open, "crosstable/"))
    line = {row[1]: row[0] for row in rows}
    games = {row[1]: row[3:5] for row in rows}
    assert list(line.values()) == [str(n) for n in range(1, 10)]
    assert any("–" in row[-1] for row in rows)
    for number in (1, 2):
        for board in build.boards(open, number):
            white, black = board.written.split("–")
            assert games[board.white.name][number - 1] == f"{line[board.black.name]}w{white}"
            assert games[board.black.name][number - 1] == f"{line[board.white.name]}b{black}"
    assert sum(row.count("bye 1") for row in rows) == 2


def test_a_card_shows_the_sum_behind_each_value(get):
    open = build.tournament(9, played=4, tiebreaks=["BH/C1", "SB"])
    for row in get(open, "standings.json").json()["standings"]:
        card = get(open, f"players/{row['id']}.json").json()
        assert sum(game["points"] for game in card["games"]) == row["points"]
        sums = [sum(t["value"] for t in each["terms"] if not t["cut"]) for each in card["working"]]
        assert sums == row["tiebreaks"]
    page = get(open, f"players/{row['id']}/").text
    assert "Why 9th?" in page
    assert page.count("<s>") == 1


def test_a_card_estimates_the_rating_change_with_a_juniors_k(get):
    match = build.tournament(2, swiss_rounds=1, start_date=date(2027, 1, 1))
    junior, adult = edit(match, {"rating": 2000, "birth": "2009"}, {"rating": 1900, "birth": "2008"})
    record_result(match, build.boards(match, build.publish(match))[0].id, Result.WHITE_WINS, by=Actor())
    cards = [get(match, f"players/{entrant.pk}.json").json() for entrant in (junior, adult)]
    assert [(c["k"], c["rating_change"], c["performance"]) for c in cards] == [(40, 14, 2700), (20, -7, 1200)]


def test_an_adjourned_game_is_flagged_and_keeps_the_standings_from_being_final(get):
    open = build.tournament(4, swiss_rounds=1)
    first, second = build.boards(open, build.publish(open))
    record_result(open, first.id, Result.DRAW, by=Actor())
    record_result(open, second.id, Result.ADJOURNED, by=Actor())
    for text in (get(open, "standings/").text, printed(get(open, "standings.pdf"))):
        assert "Provisional standings" in text
        assert re.search(r"Round 1, board 2 \(.*\) is adjourned", text)
    assert [row[3] for row in cells(get(open, "standings/"))] == ["½", "½", "0*", "0*"]
    with pytest.raises(Refusal, match="board 2"):
        finish(open, by=Actor())
    record_result(open, second.id, Result.DRAW, by=Actor())
    finish(open, by=Actor())
    assert "Final standings" in get(open, "standings/").text


def test_a_board_says_why(get):
    open = build.tournament(8, played=1)
    why = get(open, "rounds/1/boards/1.json").json()
    assert why["why_opponent"][-1]["text"].endswith("still free for Anna Berg.")
    assert why["why_colour"]["article"] == "5.2.5"
    assert why["why_colour"]["text"] in get(open, "rounds/1/boards/1/").text
    assert get(open, "rounds/1/boards/5/").status_code == 404


def test_an_elimination_has_places_and_matches_but_no_crosstable(get):
    cup = build_brackets.bracket(8, played=None)
    assert [row[0] for row in cells(get(cup, "standings/"))] == ["1", "2", "3–4", "3–4", *["5–8"] * 4]
    winner = get(cup, "standings.json").json()["standings"][0]
    assert (winner["name"], winner["points"]) == ("Berg, Anna", None)
    assert len(get(cup, f"players/{winner['id']}.json").json()["matches"]) == 3
    assert "Costa, Luis" in get(cup, f"players/{winner['id']}/").text
    assert "Costa, Luis" in printed(get(cup, f"players/{winner['id']}.pdf"))
    assert "3–4" in printed(get(cup, "standings.pdf"))
    assert "in place of a crosstable" in get(cup, "crosstable/").text
    assert get(cup, "crosstable.json").json()["crosstable"] == []
    assert get(cup, "rounds/1/boards/1/").status_code == 404


def test_the_number_of_queries_does_not_grow_with_the_field(arbiter_client, arbiter):
    paths = ["standings/", "standings.json", "crosstable/", "crosstable.json", "rounds/2/boards/1/"]
    paths += ["players/{}/", "players/{}.json", "manage/standings/", "manage/rounds/2/checklist/"]

    def counts(players):
        open = build.tournament(players, played=2, owner=arbiter)
        for path in paths:
            url = open.get_absolute_url() + path.format(edit(open, {"club": path})[0].pk)
            with CaptureQueriesContext(connection) as queries:
                assert arbiter_client.get(url).status_code == 200
            yield len(queries)

    assert list(counts(7)) == list(counts(41))
