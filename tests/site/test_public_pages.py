"""What the public pages and their JSON say."""

import pytest

from tests import build
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, unpair_round
from tournaments.actions.tournaments import change_settings, finish
from tournaments.models import Entrant
from tournaments.results import Result
from tournaments.views.public import front

pytestmark = pytest.mark.django_db


def test_the_front_page_groups_listed_events_and_shows_no_others(client):
    build.tournament(4, played=1, name="Under way", visibility="listed")
    pair_round(build.tournament(4, name="Only drafted", visibility="listed"), 1, by=Actor())
    finish(build.tournament(4, played=1, name="All over", visibility="listed"), by=Actor())
    hidden = [build.tournament(4, name="Hidden", visibility=kind) for kind in ("unlisted", "private")]

    listing = client.get("/tournaments.json").json()
    names = [[each["name"] for each in listing[state]] for state in ("running", "coming", "finished")]
    assert names == [["Under way"], ["Only drafted"], ["All over"]]
    page = client.get("/").text
    assert page.index("Running") < page.index("Under way") < page.index("Coming") < page.index("Only drafted")
    assert not any(each.slug in page for each in hidden)


def test_the_front_page_follows_what_is_listed(client):
    first, second = build.tournament(2, visibility="listed"), build.tournament(2)
    assert first.slug in client.get("/").text
    change_settings(first, {"visibility": "unlisted"}, by=Actor())
    change_settings(second, {"visibility": "listed"}, by=Actor())
    page = client.get("/").text
    assert first.slug not in page
    assert second.slug in page


def test_older_finished_events_are_on_further_pages(client, monkeypatch):
    monkeypatch.setattr(front, "FINISHED_A_PAGE", 1)
    for name in ("Earlier", "Later"):
        finish(build.tournament(2, played=1, name=name, visibility="listed"), by=Actor())
    assert "Earlier" not in client.get("/").text
    assert "Earlier" in client.get("/?page=2").text
    assert "Later" in client.get("/?page=nonsense").text


def test_a_round_as_json(client):
    tournament = build.tournament(5, schedule=["2027-03-06 14:30"])
    build.publish(tournament)
    first = build.boards(tournament, 1)[0]
    record_result(tournament, first.id, Result.BLACK_FORFEITS, by=Actor())

    data = client.get(f"/t/{tournament.slug}/rounds.json").json()
    assert (data["round"], data["starts"]) == (1, "2027-03-06 14:30")
    assert [board["outcomes"] for board in data["boards"]] == [["+", "-"], None]
    white = {"id": first.white.id, "number": 1, "name": "Berg, Anna", "title": None, "rating": 2600}
    assert data["boards"][0]["white"] == {**white, "points": 0}
    assert [(each["name"], each["reason"]) for each in data["unpaired"]] == [("Fox, Kim", "pairing_bye")]

    now = client.get(f"/t/{tournament.slug}.json").json()
    assert now["progress"] == {
        "state": "running",
        "rounds": 5,
        "round": 1,
        "games": 2,
        "missing": 1,
        "awaited": None,
    }
    due = now["players"][2]["now"]
    assert (due["table"], due["colour"], due["opponent"]) == (1, "black", "Berg, Anna")


def test_birth_dates_and_contacts_are_never_public(client):
    tournament = build.tournament(3)
    add_entrants(
        tournament, [Entrant(name="Young, Pia", birth="2015/04/09", contact="0123 secret")], by=Actor()
    )
    build.publish(tournament)
    for ending in ("/", ".json", "/players/", "/players.json", "/rounds.json", "/screen/", "/screen.json"):
        text = client.get(f"/t/{tournament.slug}{ending}").text
        assert "Young, Pia" in text
        assert "2015/04" not in text
        assert "secret" not in text


def test_markup_in_names_stays_text(client):
    name = '</script><img src=x> & "Co"'
    tournament = build.tournament(0, name=name, city=name, visibility="listed")
    entrants = [Entrant(name=f"{name} {n}", club=name) for n in range(3)]
    add_entrants(tournament, entrants, by=Actor())
    home = tournament.get_absolute_url()
    pages = [client.get(f"{home}screen/").text]
    build.publish(tournament)
    endings = ("", "rounds/", "players/", "screen/", "screen/?show=standings")
    pages += [client.get("/").text, *(client.get(home + ending).text for ending in endings)]
    for page in pages:
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x>" not in page


def test_a_finished_round_does_not_look_current(client):
    tournament = build.tournament(4, played=1, schedule=["", "2027-03-06 14:30"])
    home = tournament.get_absolute_url()
    for page in ("", "rounds/", "rounds/2/", "screen/"):
        assert "Round 2 is not out yet. Start: 14:30, Sat 6 Mar." in client.get(home + page).text
    build.publish(tournament)
    assert "not out yet" not in client.get(f"{home}rounds/").text
    assert "This is an earlier round" in client.get(f"{home}rounds/1/").text


@pytest.mark.parametrize("ending", ["0/", "6/", "0.json", "2.json", f"{10**30}/"])
def test_a_round_that_cannot_exist_is_not_found(client, ending):
    tournament = build.tournament(4, played=1)
    assert client.get(f"{tournament.get_absolute_url()}rounds/{ending}").status_code == 404


def test_a_round_that_is_paired_anew_after_publication_is_flagged(client):
    tournament = build.tournament(6, time_zone="Asia/Kolkata")
    pages = [tournament.get_absolute_url() + page for page in ("", "rounds/", "screen/")]
    build.publish(tournament)
    assert not any("published again" in client.get(page).text for page in pages)
    unpair_round(tournament, 1, by=Actor())
    build.publish(tournament)
    when = tournament.rounds.get().published_at.astimezone(tournament.zone)
    assert all(f"published again at {when:%H:%M}" in client.get(page).text for page in pages)


def test_polling_stops_when_the_event_is_over(client):
    tournament = build.tournament(4, played=1)
    finish(tournament, by=Actor())
    for page in ("", "rounds/", "players/", "screen/"):
        text = client.get(tournament.get_absolute_url() + page).text
        assert "hx-get" not in text
        assert "not out yet" not in text


def test_the_projector_follows_the_event_unless_told_what_to_show(client):
    tournament = build.tournament(4)

    def showing(asked=""):
        return client.get(f"/t/{tournament.slug}/screen.json?show={asked}").json()["showing"]

    assert showing() == "players"
    build.publish(tournament)
    assert (showing(), showing("standings"), showing("bracket")) == ("pairings", "standings", "pairings")
    build.play(tournament, 1)
    assert (showing(), showing("pairings")) == ("standings", "pairings")


def test_the_projector_shows_the_address_at_which_it_was_opened(client):
    path = f"{build.tournament(4).get_absolute_url()}screen/"
    for host in ("localhost:8000", "127.0.0.1:8000"):
        assert f"http://{host}/t/" in client.get(path, headers={"Host": host}).text


@pytest.mark.parametrize("format", ["swiss", "round_robin", "single", "double"])
def test_an_empty_event_of_any_format_has_its_pages(client, format):
    tournament = build.tournament(0, format=format)
    for ending in ("/", ".json", "/players/", "/players.json", "/screen/", "/screen.json"):
        assert client.get(f"/t/{tournament.slug}{ending}").status_code == 200


def test_a_round_robin_published_ahead_shows_the_round_being_played(client):
    tournament = build.tournament(6, format="round_robin")
    for _ in range(4):
        build.publish(tournament)

    def current():
        now = client.get(f"/t/{tournament.slug}.json").json()
        number = client.get(f"/t/{tournament.slug}/rounds.json").json()["round"]
        assert now["progress"]["round"] == number
        assert {player["now"]["stage"] for player in now["players"]} == {f"Round {number}"}
        assert f"<h2>Round {number}</h2>" in client.get(f"{tournament.get_absolute_url()}rounds/").text
        return number

    assert current() == 1
    assert "not out yet" not in client.get(tournament.get_absolute_url()).text
    _postponed, *played = build.boards(tournament, 1)
    for board in played:
        record_result(tournament, board.id, Result.DRAW, by=Actor())
    assert current() == 2
