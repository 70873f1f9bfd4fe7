"""A round robin from the first round to the final table."""

from collections import Counter
from itertools import permutations

import pytest

from pairing.message import _
from tests import build
from tests.site.test_standings_pages import cells, printed
from tournaments.actions.change import Actor, changing
from tournaments.actions.rounds import pair_round, publish_round
from tournaments.actions.tournaments import finish

pytestmark = pytest.mark.django_db


def league(players, **fields):
    return build.tournament(players, format="round_robin", **fields)


def table(client, tournament, query=""):
    return client.get(f"{tournament.get_absolute_url()}standings.json{query}").json()


def withdraw(tournament, entrant):
    with changing(tournament, by=Actor()) as change:
        change.update(entrant, withdrawn_from=tournament.rounds.count() + 1)
        change.log("entrant", _("Withdrew."))


@pytest.mark.parametrize(("players", "cycles", "rounds"), [(6, 1, 5), (5, 1, 5), (4, 2, 6), (3, 2, 6)])
def test_everyone_meets_everyone_and_the_grid_shows_both_sides(client, players, cycles, rounds):
    event = league(players, cycles=cycles, played=rounds)
    finish(event, by=Actor())
    games = [(b.white.id, b.black.id) for number in range(1, rounds + 1) for b in build.boards(event, number)]
    assert len(set(games)) == len(games) == cycles * players * (players - 1) // 2
    assert set(Counter(map(frozenset, games)).values()) == {cycles}

    final = table(client, event)
    assert [tiebreak["code"] for tiebreak in final["tiebreaks"]] == ["DE", "WIN", "SB", "KS"]
    assert sum(row["points"] for row in final["standings"]) == len(games)  # a free round scores nothing
    grid = [row[3 : 3 + players] for row in cells(client.get(event.get_absolute_url() + "crosstable/"))]
    for one, other in permutations(range(players), 2):
        assert len(grid[one][other].split()) == cycles
        assert grid[one][other] == grid[other][one].translate(str.maketrans("10", "01"))
    assert "Berger table" in client.get(event.get_absolute_url() + "rounds/2/boards/1/").text


def test_leaving_with_under_half_played_takes_those_games_out_of_the_table(client):
    event = league(6, played=2)
    before = table(client, event)["standings"]
    leaver = event.entrants.get(pk=before[0]["id"])
    withdraw(event, leaver)
    for _round in range(3):
        build.play(event, build.publish(event))
    finish(event, by=Actor())
    rows = table(client, event)["standings"]
    assert (rows[-1]["id"], rows[-1]["place"], rows[-1]["points"]) == (leaver.pk, None, 0)
    assert sum(row["points"] for row in rows) == 10
    assert table(client, event, "?round=2")["standings"] == before
    assert "count for nobody" in printed(client.get(event.get_absolute_url() + "crosstable.pdf"))
    assert "Not counted" in client.get(f"{event.get_absolute_url()}players/{leaver.pk}/").text


def test_from_half_upwards_the_results_stay_and_the_rest_are_forfeits(client):
    event = league(6, played=2)
    build.publish(event)
    leaver = event.entrants.first()
    withdraw(event, leaver)  # during the third game of five
    assert all(row["place"] for row in table(client, event)["standings"])
    build.play(event, 3)
    for _round in range(2):
        build.play(event, build.publish(event))
    card = client.get(f"{event.get_absolute_url()}players/{leaver.pk}.json").json()
    assert [game["outcome"] for game in card["games"][3:]] == ["forfeit_loss"] * 2
    assert sum(row["points"] for row in table(client, event)["standings"]) == 15


def test_forfeits_in_rounds_published_ahead_wait_for_their_turn(client):
    event = league(6, played=3)
    withdraw(event, event.entrants.first())
    build.publish(event)
    build.publish(event)
    now = table(client, event)
    assert (now["after_round"], sum(row["points"] for row in now["standings"])) == (4, 10)


def test_players_see_the_rest_of_the_schedule_once_round_one_is_out(client):
    event = league(5, cycles=2)

    def foreseen(number):
        page = client.get(f"{event.get_absolute_url()}rounds/{number}/")
        return [(white.id, black.id) for white, black in page.context["foreseen"]]

    pair_round(event, 1, by=Actor())
    assert foreseen(2) == []
    publish_round(event, 1, by=Actor())
    promised = {number: foreseen(number) for number in range(2, 11)}
    for number, pairs in promised.items():
        assert pairs == [(b.white.id, b.black.id) for b in build.boards(event, build.publish(event))], number
