"""Making tournaments for tests and benchmarks, through the same actions as the site."""

import random

from django.contrib.auth.models import User

from pairing.message import _
from tournaments import snapshot
from tournaments.actions.change import Actor, changing
from tournaments.actions.entrants import add_entrants
from tournaments.actions.rounds import pair_round, publish_round
from tournaments.actions.tournaments import create_tournament
from tournaments.models import Entrant, Seat, Tournament

PASSWORD = "correct horse battery"
SURNAMES = ["Berg", "Costa", "Diallo", "Eriksen", "Fox", "Gül", "Horváth", "Ito", "Jones", "Kováč"]
SURNAMES += ["Lefèvre", "Müller", "Novak", "Okafor", "Park"]
GIVEN = ["Anna", "Luis", "Awa", "Tor", "Kim", "Zoé", "Ravi", "Mei", "Omar", "Ewa", "Jürgen", "Noor", "Ivo"]


def user(name, **fields):
    """An organiser, unless `fields` say otherwise."""
    return User.objects.create_user(name, password=PASSWORD, **{"is_staff": True, **fields})


def entrants(count):
    """Strongest first, all with different names."""
    return [
        Entrant(
            name=f"{SURNAMES[n % 15]}{n // 195 or ''}, {GIVEN[n % 13]}",
            rating=2600 - n * 1500 // max(count, 150),
        )
        for n in range(count)
    ]


def tournament(players=8, *, played=0, owner=None, **fields):
    """An unlisted Swiss of five rounds unless `fields` say otherwise, with some rounds played."""
    fields = {"name": "Test Open", "visibility": "unlisted", **fields}
    made = create_tournament(Tournament(**fields), by=Actor(owner))
    add_entrants(made, entrants(players), by=Actor(owner))
    for _round in range(played):
        play(made, publish(made))
    return made


def publish(tournament):
    """Pair and publish the next round, and give its number."""
    number = tournament.rounds.count() + 1
    pair_round(tournament, number, by=Actor())
    publish_round(tournament, number, by=Actor())
    return number


def boards(tournament, number):
    return snapshot.read(tournament, staff=True).round(number).boards


def play(tournament, number):
    """Fill in a round's missing results, the same way each time, as one change."""
    dice, outcomes = random.Random(number), {}
    for board in boards(tournament, number):
        if board.missing:
            outcomes[board.white.id], outcomes[board.black.id] = dice.choice(["10", "10", "==", "01", "01"])
    with changing(tournament, by=Actor()) as change:
        seats = Seat.objects.filter(round__tournament=tournament, round__number=number)
        change.update_each((s, {"outcome": outcomes.get(s.entrant_id, s.outcome)}) for s in seats)
        change.log("result", _("Played round %(round)s.", round=number))
