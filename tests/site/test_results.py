"""Entering and correcting results."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import build
from tournaments.actions.change import Actor
from tournaments.actions.rounds import pair_round
from tournaments.models import Role
from tournaments.results import Result

pytestmark = pytest.mark.django_db


@pytest.fixture
def tournament(arbiter):
    tournament = build.tournament(owner=arbiter)
    build.publish(tournament)
    return tournament


def enter(client, tournament, result, *, seen="??", number=1, key="", **data):
    board = build.boards(tournament, number)[0]
    data |= {"entry": f"{board.id}:{seen}:{result}", "key": key}
    if key:
        data["csrfmiddlewaretoken"] = "as drawn"
    return client.post(f"{tournament.manage_url}rounds/{number}/results/", data, HTTP_HX_REQUEST="true")


def result(tournament, number=1):
    return build.boards(tournament, number)[0].result


@pytest.mark.parametrize("code", Result.values)
def test_every_result_is_stored_as_entered(arbiter_client, tournament, code):
    assert enter(arbiter_client, tournament, code).json() == {"result": code}
    assert result(tournament) == code
    answer = arbiter_client.get(f"{tournament.manage_url}rounds/1/results/").json()
    assert list(answer["results"].values()) == [code, "??", "??", "??"]


def test_the_second_person_is_shown_the_conflict(arbiter_client, tournament):
    enter(arbiter_client, tournament, "10")
    response = enter(arbiter_client, tournament, "01")
    assert response.status_code == 409
    assert response.json() == {"conflict": "Someone else has set board 1 to “1–0”.", "result": "10"}
    assert result(tournament) == "10"


def test_two_people_who_agree_have_no_conflict(arbiter_client, tournament):
    assert [enter(arbiter_client, tournament, "==").status_code for _person in range(2)] == [200, 200]
    assert tournament.log.filter(kind="result").count() == 1


def test_a_retried_request_acts_once_even_after_the_result_was_removed(arbiter_client, tournament):
    enter(arbiter_client, tournament, "10", key="first")
    enter(arbiter_client, tournament, "??", seen="10", key="second")
    assert enter(arbiter_client, tournament, "10", key="first").json() == {"result": "??"}
    assert result(tournament) == "??"


def test_a_result_can_be_entered_without_scripts(arbiter_client, tournament):
    entry = f"{build.boards(tournament, 1)[0].id}:??:01"
    page = arbiter_client.post(f"{tournament.manage_url}rounds/1/results/", {"entry": entry}, follow=True)
    assert "Round 1, board 1" in page.text
    assert result(tournament) == "01"


@pytest.mark.parametrize("entry", ["", "1:??:11", "x:??:10", "9" * 30 + ":??:10"])
def test_a_malformed_entry_is_a_bad_request(arbiter_client, tournament, entry):
    assert (
        arbiter_client.post(f"{tournament.manage_url}rounds/1/results/", {"entry": entry}).status_code == 400
    )


def test_a_board_of_another_tournament_is_out_of_reach(arbiter_client, tournament):
    other = build.tournament()
    entry = f"{build.boards(other, build.publish(other))[0].id}:??:10"
    arbiter_client.post(f"{tournament.manage_url}rounds/1/results/", {"entry": entry})
    assert result(other) == "??"


def test_a_draft_takes_no_results(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    assert enter(arbiter_client, tournament, "10").text == "Publish round 1 before entering results."


def test_an_earlier_result_is_previewed_and_later_pairings_stay(arbiter_client, tournament):
    enter(arbiter_client, tournament, "10")
    build.play(tournament, 1)
    paired = build.boards(tournament, build.publish(tournament))
    preview = arbiter_client.get(enter(arbiter_client, tournament, "01", seen="10").json()["preview"])
    moves = {person.number: (old.points, new.points) for person, old, new in preview.context["moves"]}
    assert (moves[1], moves[5]) == ((10, 0), (0, 10))
    assert result(tournament) == "10"
    enter(arbiter_client, tournament, "01", seen="10", confirmed="1")
    assert result(tournament) == "01"
    assert build.boards(tournament, 2) == paired


def test_a_helper_cannot_correct_an_earlier_round(client, tournament):
    client.force_login(tournament.staff.create(user=build.user("helper"), role=Role.HELPER).user)
    assert enter(client, tournament, "10").status_code == 200
    build.play(tournament, 1)
    build.publish(tournament)
    assert "Only an arbiter" in enter(client, tournament, "01", seen="10", confirmed="1").text
    assert result(tournament) == "10"


def test_a_forfeit_brings_an_offer_to_withdraw(arbiter_client, tournament):
    enter(arbiter_client, tournament, "+-")
    absent = build.boards(tournament, 1)[0].black
    offer = arbiter_client.get(f"{tournament.manage_url}rounds/1/no-shows/").text
    assert offer.count("<form") == 1
    assert f"entrants/{absent.id}/withdraw/" in offer


def test_saving_a_result_takes_no_more_queries_in_a_large_field(arbiter, arbiter_client):
    counts = []
    for players in (4, 120):
        tournament = build.tournament(players, owner=arbiter)
        entry = f"{build.boards(tournament, build.publish(tournament))[0].id}:??:10"
        with CaptureQueriesContext(connection) as queries:
            arbiter_client.post(
                f"{tournament.manage_url}rounds/1/results/", {"entry": entry}, HTTP_HX_REQUEST="true"
            )
        assert result(tournament) == "10"
        counts.append(len(queries))
    assert counts[0] >= counts[1]
