"""Running a bracket through its pages."""

import re

import pytest

from tests import build
from tests import build_brackets as brackets
from tournaments.actions import bracket_results
from tournaments.actions.change import Actor
from tournaments.actions.undo import DependedOn, undo
from tournaments.brackets.play import is_a_bracket, read_play
from tournaments.models import Role, Staff

HTMX = {"HX-Request": "true"}


class Desk:
    def __init__(self, client, tournament):
        self.client, self.tournament = client, tournament
        self.url = f"{tournament.manage_url}bracket/"

    def post(self, path, **data):
        """As a plain form. Gives the page that follows."""
        referer = {"Referer": f"http://testserver{self.url}"}
        return self.client.post(self.url + path, data, follow=True, headers=referer)

    def seen(self, number):
        return bracket_results.stamp(read_play(self.tournament), self.match(number))

    def enter(self, number, result="score", **data):
        return self.post(
            f"matches/{self.match(number).match.key}/",
            **{"seen": self.seen(number), "result": result, **data},
        )

    def correct(self, number, result, **data):
        asked = self.enter(number, result)
        return self.enter(
            number, result, agreed=re.findall('name="agreed" value="(.*?)"', asked.text), **data
        )

    def call(self, number, **data):
        return self.post(f"matches/{self.match(number).match.key}/call/", seen=self.seen(number), **data)

    def match(self, number):
        return brackets.match(self.tournament, number)

    def id(self, seed):
        return self.tournament.seeds.get(number=seed).entrant_id

    def undo_last(self):
        self.tournament.refresh_from_db()
        self.client.post(f"{self.tournament.manage_url}log/{self.tournament.revision}/undo/")

    @property
    def results(self):
        return dict(brackets.state(self.tournament).results)

    @property
    def json(self):
        return self.client.get(f"{self.tournament.get_absolute_url()}bracket.json").json()

    @property
    def tables(self):
        return {int(match["id"]): match["table"] for match in self.json["matches"] if match["table"]}

    @property
    def order(self):
        return re.findall(r'<li data-id="(\d+)"', self.client.get(self.url).text)


@pytest.fixture
def desk_of(arbiter, arbiter_client):
    return lambda *args, **options: Desk(arbiter_client, brackets.bracket(*args, owner=arbiter, **options))


# Faults that other products have shipped


def test_a_loser_who_would_face_a_bye_goes_straight_to_losers_round_2(desk_of):
    desk = desk_of(7, double=True)
    desk.enter(1, "upper")
    matches = desk.json["matches"]
    assert [(m["side"], m["round"]) for m in matches if desk.id(5) in m["entrants"]][-1] == ("losers", 2)
    assert len(matches) == 13
    assert len(desk_of(7, double=True, plan={"reset": False}).json["matches"]) == 12


def test_nobody_advances_past_a_place_fed_by_a_bye_and_an_unfinished_match(desk_of):
    desk = desk_of(7, double=True, played=1)
    assert desk.json["matches"][6]["entrants"] == [None, desk.id(5)]
    assert "Match 7 does not have two entrants" in desk.enter(7, "lower").text
    assert desk.json["matches"][8]["entrants"] == [None, None]


def test_the_losers_side_does_not_open_with_rematches(desk_of):
    state = brackets.state(desk_of(8, double=True, played=8).tournament)
    assert {frozenset(state.meetings[key].between) for key in ("L2.1", "L2.2")} == {
        frozenset({4, 6}),
        frozenset({3, 5}),
    }


def test_the_reset_opens_only_when_the_unbeaten_finalist_loses_and_goes_with_a_correction(desk_of):
    desk = desk_of(4, double=True, played=5)
    assert 'aria-label="Match 7"' in desk.enter(6, "lower").text
    assert desk.json["champion"] is None
    desk.enter(7, "upper")
    assert desk.json["champion"] == desk.id(2)
    page = desk.correct(6, "upper", keep="1")
    assert 'aria-label="Match 7"' not in page.text
    assert "Finish the event" in page.text
    assert (desk.json["champion"], desk.json["matches"][6]["status"]) == (desk.id(1), "unneeded")
    assert "Match 7 does not have two entrants" in desk.enter(7, "lower").text


def test_a_winner_corrected_before_the_next_match_is_replaced_on_both_sides(desk_of):
    desk = desk_of(4, double=True, played=2)
    desk.enter(1, "lower")
    assert (desk.match(3).between, desk.match(4).between) == ((1, 3), (4, 2))


def test_a_score_is_corrected_after_later_matches_and_nothing_else_changes(desk_of):
    desk = desk_of(8, double=True, played=None)
    before = desk.results
    desk.enter(1, upper="2", lower="1,5")
    assert desk.results == {**before, "W1.1": before["W1.1"]._replace(score=(20, 15))}


def test_replacing_an_entrant_keeps_every_result(desk_of):
    desk = desk_of(8, played=3)
    before, leaver = desk.results, desk.id(6)
    desk.post("entrants/replace/", name="Sub, Sam", target=leaver)
    assert desk.results == before
    assert desk.json["entrants"][5]["name"] == "Sub, Sam"
    desk.undo_last()
    assert (desk.id(6), desk.results, desk.tournament.entrants.count()) == (leaver, before, 8)


# Seeding


def test_a_lot_can_be_repeated_and_spares_the_top_seeds(desk_of):
    desk = desk_of(12, start=False)
    by_rating = desk.order
    desk.post("seeding/", by="lot", lot=77, protected=2)
    drawn = desk.order
    desk.post("seeding/", by="lot", lot=78)
    assert len({str(order) for order in (by_rating, drawn, desk.order)}) == 3
    desk.post("seeding/", by="lot", lot=77, protected=2)
    assert (desk.order, drawn[:2]) == (drawn, by_rating[:2])
    desk.post("seeding/", by="rating")
    assert desk.order == by_rating


def test_seeding_by_hand_is_refused_over_someone_elses_order(desk_of):
    desk = desk_of(4, start=False)
    a, b, c, d = first = desk.order
    seen = ",".join(first)
    desk.post("seeding/", by="move", order=seen, seen=seen, entrant=d, seed=2)
    assert "changed meanwhile" in desk.post("seeding/", order=",".join(first[::-1]), seen=seen).text
    assert "changed meanwhile" in desk.post("options/", variant="base", seating="seed", start=seen).text
    assert (desk.order, desk.json["started"]) == ([a, d, b, c], False)


def test_the_bracket_is_built_from_those_checked_in_and_the_others_can_come_late(desk_of):
    desk = desk_of(7, start=False, only_present=True)
    absent = desk.tournament.entrants.order_by("id").first()
    assert "A bracket takes 2 to 1024 entrants, not 0" in desk.client.get(desk.url).text
    desk.tournament.entrants.exclude(pk=absent.pk).update(present=True)
    desk.post("seeding/", by="lot", lot=1)
    desk.post("options/", variant="base", seating="seed", W3="5", start=",".join(desk.order))
    assert (len(desk.json["entrants"]), desk.json["matches"][-1]["best_of"]) == (6, 5)
    desk.post("entrants/admit/", name="anna berg", target=1)
    assert (desk.id(7), desk.tournament.entrants.count()) == (absent.pk, 7)


def test_going_back_to_the_seeding_asks_first_and_can_be_undone(desk_of):
    desk = desk_of(8, played=3)
    before = desk.results
    assert "Its 3 results are dropped" in desk.post("unstart/").text
    desk.post("unstart/", confirmed="1")
    assert not desk.json["started"]
    desk.undo_last()
    assert desk.results == before


# Results


@pytest.mark.parametrize(
    ("posted", "reason"),
    [
        ({"upper": "1", "lower": "1"}, "is level"),
        ({"upper": "1", "lower": "0"}, "does not yet decide a best of 3"),
        ({"upper": "3", "lower": "1"}, "too many games"),
        ({"upper": "two", "lower": "0"}, "is not a score"),
        ({"upper": "2"}, "Type both scores"),
        ({"upper": "2", "lower": "0", "result": "lower"}, "the other entrant won"),
    ],
)
def test_a_bad_score_is_refused_with_the_reason(desk_of, posted, reason):
    desk = desk_of(4, plan={"best_of": {"W1": 3}})
    assert reason in desk.enter(1, **posted).text
    assert desk.results == {}


def test_a_changed_winner_shows_what_it_affects_keeps_the_rest_and_can_be_undone(desk_of):
    desk = desk_of(8, played=6)
    desk.call(7)
    before = desk.results
    asked = desk.enter(1, "lower").text
    assert re.findall(r"match (\d)</b>", asked.split('id="affected"')[1].split('id="kept"')[0]) == ["5", "7"]
    assert desk.results == before
    desk.correct(1, "lower")
    assert (desk.results.keys(), desk.tables) == (before.keys() - {"W2.1"}, {})
    desk.undo_last()
    assert (desk.results, desk.tables) == (before, {7: 1})


def test_later_scores_can_stay_under_the_right_names(desk_of):
    desk = desk_of(4, played=2)
    desk.enter(3, upper="2", lower="1")
    desk.correct(1, "lower", keep="1")
    assert (desk.json["champion"], desk.json["matches"][2]["score"]) == (desk.id(4), [2, 1])


def test_agreeing_to_a_correction_does_not_cover_a_result_entered_since(desk_of):
    desk = desk_of(4, played=2)
    desk.call(3)
    agreed = re.findall('name="agreed" value="(.*?)"', desk.enter(1, "lower").text)
    desk.enter(3, "upper")
    assert "This affects later matches" in desk.enter(1, "lower", agreed=agreed).text
    assert desk.json["champion"] == desk.id(1)


def test_the_second_of_two_people_at_one_match_is_told_unless_they_agree(desk_of):
    desk = desk_of(4)
    seen, url = desk.seen(1), f"{desk.url}matches/W1.1/"
    assert desk.client.post(url, {"seen": seen, "result": "upper"}, headers=HTMX).status_code == 200
    assert desk.client.post(url, {"seen": seen, "result": "upper"}, headers=HTMX).status_code == 200
    second = desk.client.post(url, {"seen": seen, "result": "lower"}, headers=HTMX)
    assert (second.status_code, desk.match(1).winner) == (409, 1)
    assert "Berg, Anna beat Eriksen, Tor" in second.text


def test_a_tap_on_a_name_that_has_been_corrected_away_is_refused(desk_of):
    desk = desk_of(4, played=2)
    seen = desk.seen(3)
    desk.enter(1, "lower")
    assert "Someone else has changed this match" in desk.enter(3, "upper", seen=seen).text
    assert desk.json["champion"] is None


def test_a_result_cannot_be_undone_from_under_a_later_one_even_past_a_forfeit(desk_of):
    desk = desk_of(8, played=1)
    tournament, first = desk.tournament, desk.tournament.revision
    brackets.play(tournament, 3)
    desk.post(f"entrants/{desk.id(4)}/withdraw/")
    brackets.play(tournament)
    for revision in (first, first + 4):
        with pytest.raises(DependedOn):
            undo(tournament, revision, by=Actor())


def test_a_result_never_passes_to_an_entrant_who_did_not_play_it(desk_of):
    desk = desk_of(4, played=None)
    desk.tournament.bouts.filter(key="W1.1").update(winner="lower")
    assert (desk.match(3).between, desk.match(3).result) == ((4, 2), None)
    desk.enter(3, "lower")
    assert desk.match(3).winner == 2


def test_after_a_walkover_the_loser_plays_on_and_after_a_double_no_show_neither_does(desk_of):
    desk = desk_of(4, double=True)
    desk.enter(1, "lower-walkover")
    desk.enter(2, "neither")
    assert [meeting.between for meeting in brackets.state(desk.tournament).ready] == [(4, 1)]


def test_disqualification_forfeits_both_sides_at_once_and_can_be_taken_back(desk_of):
    desk = desk_of(4, double=True, played=3)
    desk.call(4)
    assert "Disqualified" in desk.post(f"entrants/{desk.id(1)}/disqualify/").text
    assert ([desk.match(number).loser for number in (4, 5)], desk.tables) == ([1, 1], {})
    assert "Bring them back first" in desk.enter(4, "upper").text
    desk.enter(6, "upper")
    asked = desk.post(f"entrants/{desk.id(1)}/return/")
    desk.post(f"entrants/{desk.id(1)}/return/", agreed=re.findall('name="agreed" value="(.*?)"', asked.text))
    assert ([m.match.number for m in brackets.state(desk.tournament).ready], len(desk.results)) == ([4], 3)


def test_a_match_that_has_begun_cannot_be_switched_off(desk_of):
    desk = desk_of(4, played=3, plan={"third_place": True})
    assert "Match 3 has begun" in desk.post("options/").text
    assert len(desk.json["matches"]) == 4


# Tables and latecomers


def test_matches_are_called_to_free_open_tables_and_can_be_moved(desk_of):
    desk = desk_of(8)
    desk.post("options/", tables="3", closed_tables="2")
    desk.post("call/")
    assert desk.tables == {1: 1, 2: 3}
    for table, reason in (
        ("", "Every table is in use"),
        (2, "is closed"),
        (3, "Match 2 is being"),
        (4, "from 1 to 3"),
    ):
        assert reason in desk.call(3, table=table).text
    assert "cannot be called" in desk.call(5).text
    desk.enter(1, "upper")
    desk.call(2, table=1)
    desk.call(4)
    assert desk.tables == {2: 1, 4: 3}
    desk.call(4, cancel="")
    assert desk.tables == {2: 1}


def test_undoing_a_result_never_puts_two_matches_on_one_table(desk_of):
    desk = desk_of(8)
    desk.call(1)
    desk.enter(1, "upper")
    entered = desk.tournament.log.latest("revision").revision
    desk.call(2)
    undo(desk.tournament, entered, by=Actor())
    assert desk.tables == {2: 1}
    desk.call(1)
    assert desk.tables == {1: 2, 2: 1}


def test_number_25_takes_a_bye_while_its_match_has_not_begun(desk_of):
    desk = desk_of(24, double=True, played=3)
    before = desk.results
    assert "in the bracket already" in desk.post("entrants/admit/", name="Anna Berg", target=1).text
    desk.call(9)
    assert "has begun" in desk.post("entrants/admit/", name="Late, Lee", target=1).text
    [position, *_] = re.findall(r'<option value="(\d+)">', desk.client.get(f"{desk.url}entrants/").text)
    desk.post("entrants/admit/", name="Late, Lee", target=position)
    assert (desk.results, desk.tables, desk.tournament.entrants.count()) == (before, {9: 1}, 25)
    assert 25 in desk.match(48).between


def test_the_desk_finds_a_match_by_name_or_number(desk_of):
    desk = desk_of(64)
    for query, found in (("horvath ravi", ["21"]), ("30", ["30"]), ("nobody", [])):
        assert re.findall(r'aria-label="Match (\d+)"', desk.client.get(desk.url, {"q": query}).text) == found


def test_a_helper_enters_results_and_nothing_else(desk_of, client):
    desk = desk_of(4)
    helper = build.user("helper")
    Staff.objects.create(tournament=desk.tournament, user=helper, role=Role.HELPER)
    client.force_login(helper)
    for number in (1, 2, 3):
        desk.enter(number, "upper")
    agreed = f"W2.1:{desk.seen(3)}"
    assert "Ask an arbiter" in desk.enter(1, "lower", agreed=agreed).text
    assert desk.json["champion"] == desk.id(1)
    paths = "seeding options unstart call matches/W1.1/call entrants/admit entrants/replace"
    for path in [
        *paths.split(),
        *(f"entrants/{desk.id(1)}/{verb}" for verb in ("withdraw", "disqualify", "return")),
    ]:
        assert desk.post(f"{path}/").status_code == 403


def test_seeds_from_a_file_must_make_a_bracket():
    assert is_a_bracket([])
    assert is_a_bracket([(2, 3), (1, 0), (3, 2)])
    for seeds in ([(1, 0)], [(1, 0), (3, 1)], [(1, 0), (2, 2)], [(1, 1), (2, 1)]):
        assert not is_a_bracket(seeds)
