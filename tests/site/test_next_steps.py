"""Pages say what an arbiter is about to overlook, and offer the next step where it is needed."""

from io import BytesIO

import pytest

from tests import build
from tournaments.actions import availability
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round
from tournaments.actions.tournaments import change_settings, finish
from tournaments.models import Entrant, Tournament
from tournaments.results import Result

pytestmark = pytest.mark.django_db


def get(client, tournament, path):
    return client.get(tournament.manage_url + path).text


def post(client, tournament, path, **data):
    return client.post(tournament.manage_url + path, data, follow=True).text


def with_a_no_show(arbiter):
    tournament = build.tournament(owner=arbiter)
    board = build.boards(tournament, build.publish(tournament))[0]
    record_result(tournament, board.id, Result("+-"), by=Actor())
    build.play(tournament, 1)
    return tournament, board.black


def test_a_no_show_can_be_withdrawn_just_before_pairing(arbiter, arbiter_client):
    tournament, absent = with_a_no_show(arbiter)
    assert f"entrants/{absent.id}/withdraw/" in get(arbiter_client, tournament, "rounds/2/")


def test_withdrawing_beside_a_draft_takes_the_entrant_out_of_that_round(arbiter, arbiter_client):
    tournament, absent = with_a_no_show(arbiter)
    pair_round(tournament, 2, by=Actor())
    path = f"entrants/{absent.id}/withdraw/"
    assert "Discard the draft?" in post(arbiter_client, tournament, path)
    post(arbiter_client, tournament, path, confirmed="1")
    pair_round(tournament, 2, by=Actor())
    assert not any(absent.id in (board.white.id, board.black.id) for board in build.boards(tournament, 2))


def test_round_one_warns_when_check_in_was_used_but_would_be_ignored(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    assert "Leave them out" not in get(arbiter_client, tournament, "rounds/1/")
    for entrant in tournament.entrants.all()[:6]:
        availability.check_in(tournament, entrant.pk, True, by=Actor())
    assert "2 entrants have not checked in" in get(arbiter_client, tournament, "rounds/1/")
    post(arbiter_client, tournament, "entrants/attendance/", only_present="1")
    page = get(arbiter_client, tournament, "rounds/1/")
    assert "6 entrants will be paired" in page
    assert "Leave them out" not in page


def test_a_latecomer_and_the_bye_come_before_those_who_are_away(arbiter, arbiter_client):
    tournament = build.tournament(6, owner=arbiter)
    gone = tournament.entrants.first()
    availability.withdraw(tournament, gone.pk, by=Actor())
    build.publish(tournament)
    add_entrants(tournament, [Entrant(name="Zorn, Late")], by=Actor())
    assert "rounds/1/hand/" in get(arbiter_client, tournament, "entrants/")
    page = get(arbiter_client, tournament, "rounds/1/hand/").partition("Without a game")[2]
    here, _fold, away = page.partition("Not expected in this round (1)")
    assert "Zorn, Late" in here
    assert here.count('name="who"') == 2
    assert gone.name in away


def test_a_finished_event_can_be_reopened_from_its_entrants(arbiter, arbiter_client):
    tournament = build.tournament(played=2, owner=arbiter)
    finish(tournament, by=Actor())
    for path in ("entrants/", f"entrants/{tournament.entrants.first().pk}/"):
        assert f"{tournament.manage_url}reopen/" in get(arbiter_client, tournament, path)


def test_the_log_says_what_a_setting_was_and_became():
    tournament = build.tournament()
    values = {"swiss_rounds": 7, "only_present": True, "visibility": "private", "city": "Oslo"}
    change_settings(tournament, values, by=Actor())
    assert str(tournament.log.order_by("revision").last().message) == (
        "Changed settings: city – → Oslo; pair only those who have checked in off → on; "
        "rounds 5 → 7; who can see it Unlisted → Private."
    )


@pytest.mark.parametrize(("sent", "kept"), [("Europe/Paris", "Europe/Paris"), ("Nowhere", "UTC")])
def test_an_imported_report_takes_the_time_zone_of_the_device(arbiter, arbiter_client, sent, kept):
    source = build.tournament(played=1, owner=arbiter)
    file = BytesIO(arbiter_client.get(source.manage_url + "files/report.trf").content)
    file.name = "open.trf"
    arbiter_client.post("/manage/import/", {"file": file, "time_zone": sent})
    assert Tournament.objects.exclude(pk=source.pk).get().time_zone == kept
