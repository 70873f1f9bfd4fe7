"""Tie-breaks, play-offs and the checklist, as the arbiter uses them."""

import re

import pytest

from pairing.message import Refusal
from pairing.standings.codes import MAX_TIEBREAKS
from tests import build, build_brackets
from tournaments import ranking, snapshot
from tournaments.actions.change import Actor
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round
from tournaments.actions.standings import draw_lots, record_playoff, set_tiebreaks
from tournaments.actions.tournaments import change_settings
from tournaments.results import Result

pytestmark = pytest.mark.django_db


def stored(tournament):
    tournament.refresh_from_db()
    return tournament.tiebreaks


def listed(response):
    form = response.text.split('id="list"')[1].split("</form>")[0]
    return [a or b for a, b in re.findall(r'name="code" value="(.*?)"|value="([^"]*)" selected', form)]


class TestPicker:
    @pytest.fixture
    def post(self, arbiter_client):
        return lambda tournament, **data: arbiter_client.post(tournament.manage_url + "tiebreaks/", data)

    @pytest.mark.parametrize(
        ("button", "expected"),
        [
            ({"up": 1}, ["SB", "BH/C1"]),
            ({"up": 0}, ["BH/C1", "SB"]),
            ({"down": 0}, ["SB", "BH/C1"]),
            ({"remove": 0}, ["SB"]),
            ({"add": "WON"}, ["BH/C1", "SB", "WON"]),
            ({"typed": "pts; bh-m2, ge, ARO/U1234"}, ["BH/M2", "REP", "ARO/U1234"]),
            ({"usual": 1}, ["BH", "SB", "WIN", "DE", "PS"]),
        ],
    )
    def test_editing_stores_nothing(self, post, arbiter, button, expected):
        open = build.tournament(4, owner=arbiter, tiebreaks=["DE"])
        assert listed(post(open, code=["BH/C1", "SB"], **button)) == expected
        assert stored(open) == ["DE"]

    @pytest.mark.parametrize("codes", [["BH/C1/P", "DE"], []])
    def test_before_play_a_list_is_saved_at_once(self, post, arbiter, codes):
        open = build.tournament(4, owner=arbiter)
        assert post(open, code=codes, save=1).status_code == 302
        assert stored(open) == codes

    def test_during_play_it_asks_first_and_says_what_would_change(self, post, arbiter):
        open = build.tournament(8, played=2, owner=arbiter, tiebreaks=["TPN"])
        assert "places change. The highest:" in post(open, code="TPN/R", save=1).text
        assert stored(open) == ["TPN"]
        post(open, code="TPN/R", save=1, confirmed=1)
        assert stored(open) == ["TPN/R"]

    @pytest.mark.parametrize(
        ("codes", "reason"),
        [
            (["DE", "BH"], "must not be used in a round robin"),
            (["SB", "SB"], "listed twice"),
            (["DE"] * 31, "at most"),
        ],
    )
    def test_a_forbidden_list_is_refused_with_the_reason_and_kept_on_screen(
        self, post, arbiter, codes, reason
    ):
        league = build.tournament(4, owner=arbiter, format="round_robin")
        response = post(league, code=codes, save=1)
        assert reason in response.text
        assert listed(response) == codes
        assert stored(league) == ["DE", "WIN", "SB", "KS"]

    def test_a_mistyped_code_leaves_the_list_and_the_typing(self, post, arbiter):
        response = post(build.tournament(4, owner=arbiter), code="SB", typed="BH, Buchholtz")
        assert "“Buchholtz” is not a tie-break" in response.text
        assert 'value="BH, Buchholtz"' in response.text
        assert listed(response) == ["SB"]


def ranks(tournament):
    tournament.refresh_from_db()
    return {person.id: first for person, first, _last in ranking.places(snapshot.read(tournament))}


class TestTies:
    @pytest.fixture
    def open(self, arbiter):
        """Three winners are level, and so are three losers."""
        open = build.tournament(6, swiss_rounds=1, owner=arbiter)
        self.boards = build.boards(open, build.publish(open))
        for board in self.boards:
            record_result(open, board.id, Result.WHITE_WINS, by=Actor())
        self.winners, self.losers = [b.white.id for b in self.boards], [b.black.id for b in self.boards]
        return open

    def post(self, client, open, **data):
        level = " ".join(map(str, sorted(self.winners)))
        data = {"level": level, "how": "playoff", **data}
        url = open.manage_url + "standings/ties/1/"
        return client.post(url, data, follow=True, headers={"Referer": url})

    def test_a_playoff_places_its_winner_and_the_rest_share(self, arbiter_client, open):
        assert "standings/ties/4/" in arbiter_client.get(open.manage_url + "standings/").text
        page = self.post(arbiter_client, open, **{f"place{self.winners[2]}": 1}).text
        assert [ranks(open)[id] for id in self.winners + self.losers] == [2, 2, 1, 4, 4, 4]
        assert "† Placed by a play-off." in page
        card = arbiter_client.get(f"{open.get_absolute_url()}players/{self.winners[2]}.json").json()
        assert card["why"].endswith("after a play-off.")
        self.post(arbiter_client, open, clear="")
        assert [ranks(open)[id] for id in self.winners] == [1, 1, 1]

    def test_lots_are_drawn_once(self, arbiter_client, open):
        assert "‡ Placed by the drawing of lots." in self.post(arbiter_client, open, draw="").text
        drawn = ranks(open)
        assert sorted(drawn[id] for id in self.winners) == [1, 2, 3]
        assert "settled already" in self.post(arbiter_client, open, draw="").text
        assert ranks(open) == drawn

    def test_a_place_outside_the_tie_or_no_place_at_all_is_refused(self, arbiter_client, open):
        assert (
            "less than or equal to 3"
            in self.post(arbiter_client, open, **{f"place{self.winners[0]}": 4}).text
        )
        assert "leaves everyone level" in self.post(arbiter_client, open).text
        assert set(ranks(open).values()) == {1, 4}

    def test_a_correction_never_ranks_people_by_playoffs_that_they_played_apart(self, arbiter_client, open):
        for ids in (self.winners, self.losers):
            record_playoff(open, {id: place for place, id in enumerate(ids)}, by_lot=False, by=Actor())
        assert sorted(ranks(open).values()) == [1, 2, 3, 4, 5, 6]
        record_result(open, self.boards[0].id, Result.BLACK_WINS, by=Actor())
        assert set(ranks(open).values()) == {1, 4}
        assert "no longer there" in self.post(arbiter_client, open, draw="").text

    def test_it_lapses_when_another_round_is_played_and_is_refused_in_mid_event(self, open):
        set_tiebreaks(open, [], by=Actor())
        draw_lots(open, self.winners, by=Actor())
        change_settings(open, {"swiss_rounds": 3}, by=Actor())
        with pytest.raises(Refusal, match="after the last round"):
            draw_lots(open, self.losers, by=Actor())
        for board in build.boards(open, build.publish(open)):
            record_result(open, board.id, Result.DRAW, by=Actor())
        assert [ranks(open)[id] for id in self.winners] == [1, 1, 1]


def test_the_checklist_covers_the_next_round_and_its_draft(arbiter_client, arbiter):
    open = build.tournament(5, played=1, owner=arbiter)
    url = open.manage_url + "rounds/2/checklist/"
    page = arbiter_client.get(url).text
    assert "Not paired yet" in page
    assert (page.count("<td>no</td>"), page.count("<td>down</td>"), page.count("Black, strongly")) == (
        1,
        1,
        2,
    )
    pair_round(open, 2, by=Actor())
    page = arbiter_client.get(url).text
    assert "Every board is as the rules give it." in page
    assert page.count('<tr id="board-') == 2
    assert arbiter_client.get(open.manage_url + "rounds/4/checklist/").status_code == 404


def test_the_checklist_points_out_boards_that_a_correction_has_overtaken(arbiter_client, arbiter):
    open = build.tournament(8, played=2, owner=arbiter)
    for board in build.boards(open, 1)[:2]:
        record_result(open, board.id, Result.BOTH_LOSE, by=Actor())
    assert "Boards that differ" in arbiter_client.get(open.manage_url + "rounds/2/checklist/").text


def test_the_picker_opens_on_the_longest_list_that_an_import_keeps(arbiter_client, arbiter):
    tournament = build.tournament(owner=arbiter, tiebreaks=["DE"] * MAX_TIEBREAKS)
    assert len(arbiter_client.get(f"{tournament.manage_url}tiebreaks/").context["items"]) == MAX_TIEBREAKS


def test_an_elimination_has_standings_but_no_tiebreaks_or_checklist(arbiter_client, arbiter):
    cup = build_brackets.bracket(4, played=None, owner=arbiter)
    assert "3–4" in arbiter_client.get(cup.manage_url + "standings/").text
    for path in ("tiebreaks/", "rounds/1/checklist/", "standings/ties/3/"):
        assert arbiter_client.get(cup.manage_url + path).status_code == 302
