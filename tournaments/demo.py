"""Sample events of every format, with invented entrants, played through the same actions as real ones."""

from datetime import date, timedelta
from itertools import product
from random import Random

from django.db import transaction
from django.utils import timezone

from pairing.elimination.result import LOWER, UPPER, Result
from tournaments import results, snapshot
from tournaments.actions import bracket_results, bracket_setup
from tournaments.actions.change import Actor
from tournaments.actions.entrants import add_entrants
from tournaments.actions.results import record_result
from tournaments.actions.rounds import pair_round, publish_round
from tournaments.actions.tournaments import create_tournament, finish
from tournaments.models import Entrant, Tournament

_SURNAMES = {
    "Ashdown": "ENG", "Bakare": "NGR", "Brännström": "SWE", "Castellví": "ESP", "Delorme": "FRA",
    "Dvořáček": "CZE", "Eichhorn": "GER", "Fiorenza": "ITA", "Gallacher": "SCO", "Hayashida": "JPN",
    "Iyengar": "IND", "Kőszegi": "HUN", "Lindeboom": "NED", "Magalhães": "POR", "Özdemir": "TUR",
    "Quinlivan": "IRL", "Rautiainen": "FIN", "Skjelbred": "NOR", "Wiśniak": "POL", "Zambrano": "ECU",
}  # fmt: skip
_GIVEN = ("Ada", "Bruno", "Clara", "Dario", "Elin", "Felix", "Hana", "Ivo", "Mira", "Noel", "Rosa", "Tomas")
_CLUBS = ("Harbour Knights", "Old Mill", "Riverside", "University", "")


def add_samples() -> None:
    """Those that are there already, even deleted, are left alone."""
    today, formats = timezone.localdate(), Tournament.Format
    with transaction.atomic():
        if swiss := _enter("swiss", "Riverside Open", formats.SWISS, 51, today - timedelta(days=3), 7):
            _play_rounds(swiss, 4, unfinished=9)
        if masters := _enter(
            "round-robin", "Winter Masters", formats.ROUND_ROBIN, 8, today - timedelta(30), 7
        ):
            _play_rounds(masters, 7)
            finish(masters, by=Actor())
        if cup := _enter("single", "Harbour Cup", formats.SINGLE, 13, today, 1):
            _play_matches(cup, 9)
        if blitz := _enter("double", "Friday Blitz", formats.DOUBLE, 24, today, 1):
            _play_matches(blitz, 27)


def _enter(key: str, name: str, format: str, size: int, start: date, days: int) -> Tournament | None:
    slug = f"sample-{key}"
    if Tournament.with_deleted.filter(slug=slug).exists():
        return None
    tournament = Tournament(
        name=f"{name} (sample)",
        format=format,
        visibility=Tournament.Visibility.LISTED,
        swiss_rounds=7,
        numbering=Tournament.Numbering.RATING,
        city="Eastwick",
        start_date=start,
        end_date=start + timedelta(days=days - 1),
    )
    create_tournament(tournament, by=Actor())
    tournament.slug = slug
    tournament.save(update_fields=["slug"])
    dice = Random(key)
    entrants = [
        Entrant(
            name=f"{surname}, {given}",
            rating=(rating := round(dice.triangular(1400, 2520, 1850))),
            title="IM" if rating > 2380 else "FM" if rating > 2280 else "",
            federation=_SURNAMES[surname],
            club=dice.choice(_CLUBS),
        )
        for surname, given in dice.sample(list(product(_SURNAMES, _GIVEN)), size)
    ]
    add_entrants(tournament, entrants, by=Actor())
    return tournament


def _play_rounds(tournament: Tournament, rounds: int, unfinished: int = 0) -> None:
    """Play these rounds, leaving some games of the last one in progress."""
    dice = Random(rounds)
    for number in range(1, rounds + 1):
        pair_round(tournament, number, by=Actor())
        publish_round(tournament, number, by=Actor())
        boards = snapshot.read(tournament).rounds[-1].boards
        for board in dice.sample(boards, len(boards) - (unfinished if number == rounds else 0)):
            lead = board.white.rating - board.black.rating + dice.gauss(30, 280)
            code = "10" if lead > 90 else "01" if lead < -90 else "=="
            record_result(tournament, board.id, results.Result(code), by=Actor())


def _play_matches(tournament: Tournament, matches: int) -> None:
    dice = Random(matches)
    bracket_setup.start(tournament, by=Actor())
    for _match in range(matches):
        key = bracket_results.started(tournament).queue()[0].match.key
        winner = UPPER if dice.random() < 0.7 else LOWER
        bracket_results.record_winner(tournament, key, Result(winner), by=Actor())
    bracket_results.call_next(tournament, by=Actor())
