"""Latecomers, byes, withdrawals, barred pairs and penalties."""

import pytest

from pairing.event import Outcome
from tests import build
from tournaments import snapshot
from tournaments.actions.change import Actor
from tournaments.actions.rounds import pair_round
from tournaments.actions.undo import undo
from tournaments.models import Absence, Bar


@pytest.fixture
def event(arbiter):
    return build.tournament(10, played=1, owner=arbiter)


@pytest.fixture
def post(arbiter_client):
    def post(tournament, path, name="Berg, Anna", **values):
        if "ID" in path:
            path = path.replace("ID", str(tournament.entrants.get(name=name).pk))
        page = f"{tournament.manage_url}entrants/"
        values |= {} if path else {"name": name}
        return arbiter_client.post(page + path, values, follow=True, headers={"Referer": page}).text

    return post


def history(tournament, name="Berg, Anna"):
    """A letter for each round: a bye's code, or G for a game."""
    [player] = [p for p in snapshot.read(tournament, staff=True).event.players if p.name == name]
    return "".join("G" if game.opponent else game.outcome for game in player.games)


def next_round(tournament):
    build.play(tournament, build.publish(tournament))


def games(tournament, rounds):
    boards = [board for number in range(1, rounds + 1) for board in build.boards(tournament, number)]
    return [(board.white.name, board.black.name, board.result) for board in boards]


@pytest.mark.parametrize("played", [1, 4])
def test_a_latecomer_is_slotted_in_by_strength_and_games_stay(arbiter, post, played):
    event = build.tournament(13, played=played, owner=arbiter)
    before, order = games(event, played), [person.name for person in snapshot.read(event).entrants]
    post(event, "", "Late", rating="2585")
    assert [person.name for person in snapshot.read(event).entrants] == [*order[:2], "Late", *order[2:]]
    assert games(event, played) == before
    next_round(event)
    assert history(event, "Late") == "Z" * played + "G"


def test_a_latecomer_gets_byes_for_published_rounds_only(event, post):
    pair_round(event, 2, by=Actor())
    assert "not in the draft of round 2" in post(event, "", "Late", missed="H")
    assert history(event, "Late") == "HZ"


@pytest.mark.parametrize("kind", "HZF")
def test_a_bye_is_kept_for_its_round(event, post, kind):
    post(event, "ID/bye/", round=3, outcome=kind)
    next_round(event)
    next_round(event)
    assert history(event) == "GG" + kind


def test_a_bye_can_be_changed_and_cancelled(event, post):
    post(event, "ID/bye/", round=2, outcome="H")
    post(event, "ID/bye/", round=2, outcome="Z")
    assert Absence.objects.get().outcome == "Z"
    post(event, "ID/bye/", round=2)
    next_round(event)
    assert history(event) == "GG"


def test_a_bye_is_refused_where_it_could_not_be_honoured(arbiter, event, post):
    assert "already paired in round 1" in post(event, "ID/bye/", round=1, outcome="H")
    assert "no round 6" in post(event, "ID/bye/", round=6, outcome="H")
    assert "Nothing was changed" in post(event, "ID/bye/", round=2, outcome="U")
    table = build.tournament(4, owner=arbiter, format="round_robin")
    assert "Only a Swiss" in post(table, "ID/bye/", round=1, outcome="H")
    assert not Absence.objects.exists()


@pytest.mark.parametrize(("path", "expected"), [("ID/bye/", "GH"), ("ID/withdraw/", "GZ")])
def test_a_draft_in_the_way_is_discarded_only_on_request(event, post, path, expected):
    pair_round(event, 2, by=Actor())
    assert "Discard the draft?" in post(event, path, round=2, outcome="H")
    assert history(event) == "GG"
    post(event, path, round=2, outcome="H", confirmed="1")
    next_round(event)
    assert history(event) == expected


def test_a_withdrawn_entrant_scores_no_requested_bye_and_can_return(event, post):
    post(event, "ID/bye/", round=2, outcome="H")
    assert "from round 2 on" in post(event, "ID/withdraw/")
    assert "Let them return first" in post(event, "ID/bye/", round=3, outcome="H")
    next_round(event)
    assert "plays from round 3" in post(event, "ID/return/")
    next_round(event)
    assert history(event) == "GZG"


def test_withdrawing_after_a_forfeit_answers_in_a_few_words(event, arbiter_client):
    path = f"{event.manage_url}entrants/{event.entrants.first().pk}/withdraw/"
    assert "is withdrawn from round 2 on" in arbiter_client.post(path, headers={"HX-Request": "true"}).text


def test_only_one_who_has_not_played_can_be_removed(event, post):
    assert "withdrawn but not removed" in post(event, "ID/remove/")
    post(event, "", "Late", missed="H")
    assert "Removed Late." in post(event, "ID/remove/", "Late")
    assert event.entrants.count() == 10


def test_one_whom_a_round_robin_began_without_is_listed_and_removable(arbiter, post):
    table = build.tournament(5, owner=arbiter, format="round_robin")
    post(table, "ID/withdraw/")
    next_round(table)
    page = post(table, "ID/return/")
    assert "field is fixed" in page
    assert "Not in the field" in page
    assert "not removed" in post(table, "ID/remove/", "Costa, Luis")
    assert "Removed Berg" in post(table, "ID/remove/")


@pytest.mark.parametrize("how", ["pair", "club", "clubs"])
def test_barred_entrants_do_not_meet(arbiter, post, how):
    event = build.tournament(4, owner=arbiter)
    first, third = event.entrants.order_by("id")[::2]  # they would meet on board 1
    event.entrants.filter(pk=first.pk).update(club="Köln")
    event.entrants.filter(pk=third.pk).update(club="koln")
    values = {
        "pair": {"first": first.pk, "second": third.pk},
        "club": {"club": "Köln"},
        "clubs": {"bar_clubs": 1},
    }
    post(event, "bars/", **values[how])
    [top, _] = build.boards(event, build.publish(event))
    assert third.pk not in (top.white.id, top.black.id)


def test_a_bar_needs_two_and_can_be_lifted(event, post):
    first, second = event.entrants.values_list("id", flat=True)[:2]
    assert "two different entrants" in post(event, "bars/", first=first, second=first)
    assert "Rounds 2 to 3" in post(event, "bars/", first=first, second=second, first_round=2, last_round=3)
    post(event, "bars/1/lift/")
    assert not Bar.objects.exists()


def test_a_penalty_counts_in_the_next_pairing(event, post):
    post(event, "ID/points/", round=1, points="-1.5")
    build.publish(event)
    state = snapshot.read(event)
    worth = state.event.scoring.table()[state.event.players[0].games[0].outcome]
    assert state.round(2).scores_before[state.by_number(1).id] == worth - 15
    assert "not been published" in post(event, "ID/points/", round=3, points="1")


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("", {"name": "Later", "missed": Outcome.HALF_BYE.value}),
        ("ID/bye/", {"round": 4, "outcome": "F"}),
        ("ID/withdraw/", {"confirmed": "1"}),
        ("ID/points/", {"round": 1, "points": "0.5"}),
        ("ID/remove/", {"name": "Late", "confirmed": "1"}),
        ("attendance/", {"everyone": "1"}),
    ],
)
def test_undo_puts_everything_back(event, post, path, values):
    post(event, "", "Late", missed="H")
    post(event, "ID/bye/", round=3, outcome="H")
    pair_round(event, 2, by=Actor())

    def state():
        found = snapshot.read(event, staff=True)
        return found.event, found.entrants

    before = state()
    post(event, path, **values)
    assert state() != before
    undo(event, event.log.latest("revision").revision, by=Actor())
    assert state() == before
