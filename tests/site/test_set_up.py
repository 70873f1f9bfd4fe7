"""Creating a tournament, and its settings."""

import pytest

from pairing.event import Scoring
from tests import build
from tournaments.actions.change import Actor
from tournaments.actions.tournaments import change_settings
from tournaments.models import Role, Tournament

pytestmark = pytest.mark.django_db


def settings_form(client, tournament):
    """What a browser would send back if nothing were touched."""
    form = client.get(f"{tournament.manage_url}settings/").context["form"]
    sent = {}
    for field in form:
        value = field.field.widget.format_value(field.value())
        sent[field.html_name] = sent[field.html_initial_name] = value or ""
    return sent


def save(client, tournament, form=None, **changes):
    data = {**(form or settings_form(client, tournament)), **changes}
    page = client.post(f"{tournament.manage_url}settings/", data, follow=True)
    tournament.refresh_from_db()
    return page.text


def test_a_name_is_enough_for_a_private_swiss(arbiter, arbiter_client):
    data = {"name": "Club night", "format": "swiss", "entrants": 14, "time_zone": "Europe/Oslo"}
    page = arbiter_client.post("/manage/new/", data, follow=True)
    tournament = Tournament.objects.get()
    assert page.request["PATH_INFO"] == f"{tournament.manage_url}entrants/"
    assert (tournament.is_private, tournament.swiss_rounds, tournament.time_zone) == (True, 5, "Europe/Oslo")
    assert tournament.tiebreaks == ["BH", "SB", "WIN", "DE", "PS"]
    assert tournament.staff.get(user=arbiter).role == Role.OWNER


def test_a_double_click_creates_one_tournament(arbiter_client):
    data = {"name": "Once", "format": "swiss", "csrfmiddlewaretoken": "as drawn"}
    urls = {arbiter_client.post("/manage/new/", data).url for _click in range(2)}
    assert urls == {Tournament.objects.get().manage_url}


def test_set_up_shows_what_each_format_costs(arbiter_client):
    page = arbiter_client.get("/manage/new/", {"entrants": 14}).text
    assert all(cost in page for cost in ("5 rounds, 35 games", "13 rounds, 91 games", "4 rounds, 13 games"))
    assert "impossible to pair" not in page
    assert "impossible to pair" in arbiter_client.get("/manage/new/", {"entrants": 6, "swiss_rounds": 4}).text


def test_untouched_settings_change_nothing(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter, schedule=["2027-03-01", "2027-03-01 14:30"], time_zone="CET")
    revision = tournament.revision
    assert "Nothing was saved" not in save(arbiter_client, tournament)
    assert tournament.revision == revision


def test_two_people_can_edit_different_settings_at_once(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter, time_zone="Asia/Tokyo")
    stale = settings_form(arbiter_client, tournament)
    change_settings(tournament, {"city": "Ghent"}, by=Actor())
    save(arbiter_client, tournament, stale, time_control="90+30", start_2="2027-03-01T14:30")
    assert (tournament.city, tournament.time_control) == ("Ghent", "90+30")
    assert tournament.scheduled(2) == "2027-03-01 14:30"


def test_the_bye_follows_the_points_for_a_win(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    save(arbiter_client, tournament, win="3", draw="1")
    assert tournament.scoring == Scoring(win=30, draw=10, pairing_bye=30)
    assert "Baku acceleration needs" in save(arbiter_client, tournament, acceleration="baku")
    assert "has to be worth more" in save(arbiter_client, tournament, draw="4")


def test_pairing_settings_lock_once_play_has_begun(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    stale = settings_form(arbiter_client, tournament)
    build.publish(tournament)
    assert "locked" in save(arbiter_client, tournament, stale, preset="club", win="3")
    assert (tournament.preset, tournament.scoring) == ("dutch", Scoring())


def test_changing_the_round_count_in_play_asks_first(arbiter, arbiter_client):
    tournament = build.tournament(played=2, owner=arbiter)
    assert "Change from 5 rounds to 4?" in save(arbiter_client, tournament, swiss_rounds=4)
    assert tournament.swiss_rounds == 5
    save(arbiter_client, tournament, swiss_rounds=4, confirmed="1")
    assert tournament.swiss_rounds == 4
    assert "Round 2 has already been paired" in save(
        arbiter_client, tournament, swiss_rounds=1, confirmed="1"
    )


def test_sharing_opens_a_private_tournament(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter, visibility="private")
    page = arbiter_client.post(f"{tournament.manage_url}share/", {"visibility": "unlisted"}, follow=True)
    assert 'class="qr"' in page.text
    arbiter_client.logout()
    assert arbiter_client.get(tournament.get_absolute_url()).status_code == 200
