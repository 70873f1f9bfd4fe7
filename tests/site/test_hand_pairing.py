import pytest

from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, start_round_by_hand
from tournaments.actions.undo import undo
from tournaments.formats import format_of
from tournaments.models import Entrant
from tournaments.results import Result

pytestmark = pytest.mark.django_db


def latest(tournament):
    return snapshot.read(tournament, staff=True).latest


def seating(tournament):
    return {board.number: (board.white.number, board.black.number) for board in latest(tournament).boards}


def move(client, tournament, kind, *numbers, **data):
    state = latest(tournament)
    who = [state.snapshot.by_number(number).id for number in numbers]
    data = {"move": kind, "who": who, "layout": state.layout, **data}
    url = f"{tournament.manage_url}rounds/{state.number}/hand/"
    return client.post(url, data, follow=True, HTTP_REFERER=url)


def test_swapping_two_players_shows_the_difference_from_the_engine(arbiter, arbiter_client):
    tournament = build.tournament(6, owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    page = move(arbiter_client, tournament, "swap", 4, 5)
    assert seating(tournament) == {1: (1, 5), 2: (4, 2), 3: (3, 6)}
    assert [(a.number, b.number) for a, b in page.context["difference"].engines] == [(1, 4), (5, 2)]


def test_a_breach_is_named_before_the_change_and_logged_with_it(arbiter, arbiter_client):
    tournament = build.tournament(6, played=1, owner=arbiter)
    pair_round(tournament, 2, by=Actor())
    before = seating(tournament)
    [breach, *_others] = move(arbiter_client, tournament, "seat", 1, 4).context["breaches"]
    assert "Berg, Anna" in str(breach)
    assert seating(tournament) == before
    move(arbiter_client, tournament, "seat", 1, 4, confirmed="1")
    assert (4, 1) in seating(tournament).values()
    assert str(breach) in str(tournament.log.latest("revision"))


def test_a_large_round_can_be_cleared_in_one_move(arbiter, arbiter_client):
    tournament = build.tournament(600, owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    move(arbiter_client, tournament, "unseat", *range(1, 601), confirmed="1")
    assert seating(tournament) == {}
    assert str(tournament.log.latest("revision")).count("has no seat.") == 600


def test_two_latecomers_are_seated_without_moving_another_board(arbiter, arbiter_client):
    tournament = build.tournament(6, owner=arbiter)
    before = [board.id for board in build.boards(tournament, build.publish(tournament))]
    add_entrants(tournament, [Entrant(name="Late"), Entrant(name="Later")], by=Actor())
    assert "Seat them" in arbiter_client.get(f"{tournament.manage_url}rounds/1/").text
    assert move(arbiter_client, tournament, "seat", 7, 8).context["breaches"] == []
    move(arbiter_client, tournament, "seat", 7, 8, confirmed="1")
    *old, new = latest(tournament).boards
    assert [board.id for board in old] == before
    assert (new.number, {new.white.name, new.black.name}) == (4, {"Late", "Later"})
    assert new.changed_at


def test_a_latecomer_can_play_whoever_had_the_bye(arbiter, arbiter_client):
    tournament = build.tournament(5, owner=arbiter)
    build.publish(tournament)
    add_entrants(tournament, [Entrant(name="Late")], by=Actor())
    move(arbiter_client, tournament, "seat", 5, 6, confirmed="1")
    assert latest(tournament).unpaired == []


def test_reversed_colours_keep_the_winner(arbiter, arbiter_client):
    tournament = build.tournament(4, owner=arbiter)
    board = build.boards(tournament, build.publish(tournament))[0]
    record_result(tournament, board.id, Result.WHITE_WINS, by=Actor())
    move(arbiter_client, tournament, "swap", 1, 3, confirmed="1")
    assert (seating(tournament)[1], latest(tournament).boards[0].result) == ((3, 1), "01")


def test_a_lost_result_is_announced_and_undo_brings_it_back(arbiter, arbiter_client):
    tournament = build.tournament(4, played=1, owner=arbiter)
    before = latest(tournament).boards
    assert len(move(arbiter_client, tournament, "swap", 3, 4).context["losses"]) == 2
    move(arbiter_client, tournament, "swap", 3, 4, confirmed="1")
    assert len(latest(tournament).missing) == 2
    undo(tournament, tournament.log.latest("revision").revision, by=Actor())
    assert latest(tournament).boards == before


def test_a_whole_round_can_be_paired_by_hand(arbiter, arbiter_client):
    tournament = build.tournament(3, owner=arbiter)
    start_round_by_hand(tournament, 1, by=Actor())
    move(arbiter_client, tournament, "seat", 2, 3)
    move(arbiter_client, tournament, "bye", 1)
    assert (set(seating(tournament)[1]), latest(tournament).draw.bye) == ({2, 3}, 1)


def test_a_round_robin_names_a_departure_from_its_table(arbiter, arbiter_client):
    tournament = build.tournament(4, owner=arbiter, format="round_robin")
    pair_round(tournament, 1, by=Actor())
    assert "The table does not have" in move(arbiter_client, tournament, "swap", 1, 4).text


@pytest.mark.parametrize(
    ("numbers", "data", "reason"),
    [((1,), {}, "Tick exactly two names"), ((1, 2), {"layout": "old"}, "Someone else has changed round 1")],
)
def test_a_move_that_cannot_be_made_says_why(arbiter, arbiter_client, numbers, data, reason):
    tournament = build.tournament(4, owner=arbiter)
    pair_round(tournament, 1, by=Actor())
    assert reason in move(arbiter_client, tournament, "swap", *numbers, **data).text
    assert seating(tournament) == {1: (1, 3), 2: (4, 2)}


def test_whoever_loses_their_board_for_the_bye_is_told_of_the_change(arbiter, arbiter_client):
    tournament = build.tournament(5, owner=arbiter)
    build.publish(tournament)
    move(arbiter_client, tournament, "swap", 1, 5, confirmed="1")
    now = snapshot.read(tournament)
    found = format_of(tournament).whereabouts(now)
    assert [person.number for person in now.entrants if found[person.id].changed_at] == [1, 3, 5]
