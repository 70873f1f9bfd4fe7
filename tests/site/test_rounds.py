"""Pairing, publishing, unpairing and finishing, through the pages."""

import pytest
from django.db import IntegrityError, transaction

from pairing.message import Refusal
from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round
from tournaments.actions.tournaments import finish
from tournaments.models import Entrant, Match, Round, Seat
from tournaments.results import Result

pytestmark = pytest.mark.django_db


def post(client, tournament, path, **data):
    return client.post(tournament.manage_url + path, data, follow=True).text


def pairs(tournament, number):
    return [(board.white.number, board.black.number) for board in build.boards(tournament, number)]


def test_a_round_is_a_private_draft_until_it_is_published(arbiter, arbiter_client):
    tournament = build.tournament(5, owner=arbiter)
    assert "Draft" in post(arbiter_client, tournament, "rounds/1/pair/")
    assert pairs(tournament, 1) == [(1, 3), (4, 2)]
    assert snapshot.read(tournament).rounds == []
    post(arbiter_client, tournament, "rounds/1/publish/")
    assert snapshot.read(tournament).latest.draw.bye == 5


def test_the_second_arbiter_to_press_pair_is_told_so(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    assert "Round 1 has already been paired." in post(arbiter_client, tournament, "rounds/1/pair/")
    assert tournament.rounds.count() == 1


def test_pairing_names_the_boards_that_still_need_results(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    for board in build.boards(tournament, build.publish(tournament))[::2]:
        record_result(tournament, board.id, Result.DRAW, by=Actor())
    page = post(arbiter_client, tournament, "rounds/2/pair/")
    assert "Round 1 still needs results on boards 2 and 4." in page


def test_an_adjourned_game_pairs_as_a_draw_and_blocks_the_finish():
    drawn, adjourned = build.tournament(), build.tournament()
    for tournament, result in ((drawn, Result.DRAW), (adjourned, Result.ADJOURNED)):
        record_result(
            tournament, build.boards(tournament, build.publish(tournament))[0].id, result, by=Actor()
        )
        build.play(tournament, 1)
        build.play(tournament, build.publish(tournament))
    assert pairs(adjourned, 2) == pairs(drawn, 2)
    finish(drawn, by=Actor())
    with pytest.raises(Refusal, match="Round 1 still needs a result on board 1"):
        finish(adjourned, by=Actor())


def test_a_draft_that_has_gone_stale_offers_to_pair_again(arbiter, arbiter_client):
    tournament = build.tournament(4, owner=arbiter)
    assert "Pair again" not in post(arbiter_client, tournament, "rounds/1/pair/")
    add_entrants(tournament, [Entrant(name="Late", rating=2900), Entrant(name="Later")], by=Actor())
    assert "Pair again" in arbiter_client.get(tournament.manage_url + "rounds/1/").text
    post(arbiter_client, tournament, "rounds/1/pair/", way="again")
    assert pairs(tournament, 1) == [(1, 4), (5, 2), (3, 6)]


def test_a_draft_that_someone_else_has_changed_is_not_published_unseen(arbiter, arbiter_client):
    tournament = build.tournament(owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    seen = snapshot.read(tournament, staff=True).latest.layout
    post(arbiter_client, tournament, "rounds/1/pair/", way="again")
    assert "Someone else has changed" in post(arbiter_client, tournament, "rounds/1/publish/", layout=seen)
    assert tournament.rounds.get().published_at is None


def test_fixed_tables_are_kept_and_the_lower_one_wins():
    tournament = build.tournament(8)
    for rank, table in ((3, 1), (0, 9), (4, 7)):
        tournament.entrants.filter(name=build.entrants(8)[rank].name).update(fixed_table=table)
    boards = build.boards(tournament, build.publish(tournament))
    assert {b.number: min(b.white.number, b.black.number) for b in boards} == {1: 4, 2: 2, 3: 3, 7: 1}


def test_a_dead_end_is_foreseen_explained_and_has_ways_out(arbiter, arbiter_client):
    tournament = build.tournament(4, played=2, owner=arbiter, swiss_rounds=4)
    assert "Round 4 has no legal pairing" in post(arbiter_client, tournament, "rounds/3/pair/")
    post(arbiter_client, tournament, "rounds/3/publish/")
    build.play(tournament, 3)
    page = post(arbiter_client, tournament, "rounds/4/pair/")
    assert tournament.rounds.count() == 3
    assert all(way in page for way in ("Finish the event", "Pair by hand", "Allow the fewest breaches"))
    assert "Against the rules" in post(arbiter_client, tournament, "rounds/4/pair/", way="breaches")
    assert len(pairs(tournament, 4)) == 2
    assert "Berg, Anna" in str(tournament.log.latest("revision"))


def test_a_finished_event_refuses_changes_until_it_is_reopened(arbiter, arbiter_client):
    tournament = build.tournament(played=2, owner=arbiter)
    post(arbiter_client, tournament, "finish/")
    assert "Reopen it" in post(arbiter_client, tournament, "rounds/2/unpair/")
    post(arbiter_client, tournament, "reopen/")
    post(arbiter_client, tournament, "rounds/2/unpair/")
    assert tournament.rounds.count() == 1


def test_the_database_refuses_a_second_seat_and_a_second_round_of_one_number():
    tournament = build.tournament(played=1)
    seat = Seat.objects.filter(round__tournament=tournament).first()
    match = Match.objects.create(round=seat.round, board=99)
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(match=match, round=seat.round, entrant=seat.entrant)
    with pytest.raises(IntegrityError), transaction.atomic():
        Round.objects.create(tournament=tournament, number=1)
