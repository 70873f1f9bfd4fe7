import random
from contextlib import suppress

import pytest
from django.db import connection

from pairing.message import Refusal
from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, publish_round, unpair_round
from tournaments.actions.seating import reseat
from tournaments.actions.undo import undo
from tournaments.models import Entrant
from tournaments.results import Result
from tournaments.seating import Move

pytestmark = pytest.mark.django_db


def whole(tournament):
    now = snapshot.read(tournament, staff=True)
    return now.event, now.entrants, [(state.published_at, state.boards) for state in now.rounds]


def test_undo_brings_back_an_unpaired_round_with_its_results(arbiter, arbiter_client):
    tournament = build.tournament(9, played=2, owner=arbiter)
    before = whole(tournament)
    page = arbiter_client.post(f"{tournament.manage_url}rounds/2/unpair/", follow=True)
    assert tournament.rounds.count() == 1
    [message] = page.context["messages"]
    arbiter_client.post(message.extra_tags)
    assert whole(tournament) == before


def test_an_undo_that_later_changes_depend_on_says_which(arbiter, arbiter_client):
    tournament = build.tournament(played=1, owner=arbiter)
    results = tournament.revision
    pair_round(tournament, 2, by=Actor())
    page = arbiter_client.post(f"{tournament.manage_url}log/{results}/undo/")
    assert [str(entry) for entry in page.context["later"]] == ["Paired round 2."]
    assert not snapshot.read(tournament).latest.missing


def test_one_result_is_undone_without_touching_a_later_one():
    tournament = build.tournament(4)
    for board in build.boards(tournament, build.publish(tournament)):
        record_result(tournament, board.id, Result.DRAW, by=Actor())
    undo(tournament, tournament.revision - 1, by=Actor())
    assert [board.result for board in build.boards(tournament, 1)] == ["??", "=="]
    with pytest.raises(Refusal, match="already been undone"):
        undo(tournament, tournament.revision - 2, by=Actor())


def test_the_log_says_who_changed_what(arbiter, arbiter_client):
    tournament = build.tournament(4, owner=arbiter)
    board = build.boards(tournament, build.publish(tournament))[0]
    record_result(tournament, board.id, Result.WHITE_WINS, by=Actor(build.user("deputy")))
    page = arbiter_client.get(f"{tournament.manage_url}log/").text
    assert "deputy" in page
    assert "Round 1, board 1, Berg, Anna – Diallo, Awa: 1–0." in page


def something(tournament, dice, *, undoing):
    now = snapshot.read(tournament, staff=True)
    state, by, roll = now.latest, Actor(), dice.random()
    if undoing and roll < 0.3:
        undo(tournament, max(1, tournament.revision - dice.randrange(8)), by=by)
    elif roll < 0.35:
        add_entrants(tournament, [Entrant(name=f"Late {tournament.revision}", rating=2590)], by=by)
    elif state and roll < 0.4:
        unpair_round(tournament, state.number, by=by)
    elif state and roll < 0.5:
        people = [person.id for person in dice.sample(now.entrants, 2)]
        reseat(tournament, state.number, dice.choice(list(Move)), people, state.layout, by=by)
    elif state and state.is_draft:
        publish_round(tournament, state.number, by=by)
    elif state and state.missing:
        record_result(tournament, state.missing[0].id, dice.choice(list(Result)), by=by)
    else:
        pair_round(tournament, len(now.rounds) + 1, by=by)


@pytest.mark.parametrize("seed", range(3))
def test_undoing_from_the_top_retraces_every_step(seed):
    tournament, dice = build.tournament(5, played=3, swiss_rounds=9), random.Random(seed)
    steps = {}
    for _step in range(20):
        before = whole(tournament)
        with suppress(Refusal):
            something(tournament, dice, undoing=False)
            steps.setdefault(tournament.revision, before)
    assert len(steps) > 3
    for revision, before in reversed(steps.items()):
        undo(tournament, revision, by=Actor())
        assert whole(tournament) == before


@pytest.mark.parametrize("seed", range(3))
def test_undoing_in_any_order_leaves_a_sound_tournament(seed):
    tournament, dice = build.tournament(6, swiss_rounds=9), random.Random(seed)
    for _step in range(70):
        with suppress(Refusal):
            something(tournament, dice, undoing=True)
        now = snapshot.read(tournament, staff=True)
        assert [state.number for state in now.rounds] == list(range(1, len(now.rounds) + 1))
        assert not any(state.is_draft for state in now.rounds[:-1])
        assert all(board.missing for state in now.rounds if state.is_draft for board in state.boards)
    connection.check_constraints()
    assert tournament.log.filter(undone=True).exists()
