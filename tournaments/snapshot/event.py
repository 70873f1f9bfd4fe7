"""A Swiss or round robin in the terms of `pairing`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pairing import event as values
from pairing.event import ABSENT, Colour, Event, Game, Outcome, Player, System
from pairing.order import fold
from tournaments.models import Absence, Bar

if TYPE_CHECKING:
    from tournaments.snapshot.state import Snapshot

_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "": None}


def read_event(snapshot: "Snapshot") -> Event:
    tournament = snapshot.tournament
    return Event(
        players=tuple(_players(snapshot)),
        rounds=snapshot.round_count,
        system=snapshot.system,
        scoring=tournament.scoring,
        initial_colour=Colour(tournament.initial_colour),
        bars=tuple(_bars(snapshot)),
        tiebreaks=tuple(tournament.tiebreaks),
    )


def _players(snapshot: "Snapshot") -> Iterator[Player]:
    paired, last = len(snapshot.rounds), snapshot.round_count
    numbers = {person.id: person.number for person in snapshot.entrants}
    games = {id: [ABSENT] * paired for id in numbers}
    absences: dict[int, dict[int, Outcome]] = defaultdict(dict)

    requested = Absence.objects.filter(entrant__tournament=snapshot.tournament, round_number__lte=last)
    for id, when, outcome in requested.values_list("entrant_id", "round_number", "outcome"):
        if when > paired:
            absences[id][when] = _OUTCOMES[outcome]
        elif id in games:
            games[id][when - 1] = Game(0, None, _OUTCOMES[outcome])

    for index, state in enumerate(snapshot.rounds):
        for seats in state.seats.values():
            for side, (id, colour, outcome) in enumerate(seats):
                opponent = numbers[seats[1 - side][0]] if len(seats) == 2 else 0
                games[id][index] = Game(opponent, _COLOURS[colour], _OUTCOMES[outcome])

    checks_in = (
        snapshot.tournament.only_present and paired < last and snapshot.system is not System.ROUND_ROBIN
    )
    for person in snapshot.entrants:
        away = absences[person.id]
        if person.withdrawn_from is not None:
            gone = range(max(person.withdrawn_from, paired + 1), min(last, values.MAX_ROUNDS) + 1)
            away.update(dict.fromkeys(gone, Outcome.ZERO_BYE))
        elif checks_in and not person.present:
            away.setdefault(paired + 1, Outcome.ZERO_BYE)
        yield Player(
            number=person.number,
            name=person.name,
            rating=person.rating,
            games=tuple(games[person.id]),
            absences=away,
            virtual_points=tuple(person.virtual_points),
            adjustments={each[0]: each[1] for each in person.adjustments},
            title=person.title,
            federation=person.federation,
            fide_id=person.fide_id,
            sex=person.sex,
            birth=person.birth,
        )


def _bars(snapshot: "Snapshot") -> Iterator[values.Bar]:
    groups: dict[tuple[object, int, int], set[int]] = defaultdict(set)
    bars = Bar.objects.filter(entrant__tournament=snapshot.tournament).order_by("group")
    for id, group, first, last in bars.values_list("entrant_id", "group", "first_round", "last_round"):
        if id in snapshot.by_id:
            groups[group, first, last].add(snapshot.by_id[id].number)
    if snapshot.tournament.bar_clubs:
        for person in snapshot.entrants:
            if person.club:
                groups[fold(person.club), 1, values.MAX_ROUNDS].add(person.number)
    for (_, first, last), numbers in groups.items():
        if len(numbers) > 1:
            yield values.Bar(frozenset(numbers), first, last)
