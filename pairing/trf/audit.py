"""What a rating officer would send back, so that the arbiter hears it first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pairing.event import RATED, Event, Outcome, Player, System
from pairing.message import Message, _
from pairing.trf.clock import time_code
from pairing.trf.report import Details, Report

_NAMED = 8  # more names than this would bury the other problems
_PERIOD = r"(\d+/)?\d+(\+\d+)?"
_CLOCK = rf"{_PERIOD}(:{_PERIOD})*"
_TIME_CODE = re.compile(rf"{_CLOCK}|W{_CLOCK}-B{_CLOCK}")


def problems(report: Report) -> list[Message]:
    """Empty when the report is fit to send."""
    event, details = report.event, report.details
    return [*_play(event), *_header(details), *_dates(details, event.paired), *_players(event.players)]


def _play(event: Event) -> Iterator[Message]:
    if event.system is System.CLUB:
        yield _("The event was paired by the club rules. A rated Swiss must follow the Dutch rules.")
    if event.paired < event.rounds:
        yield _(
            "Only %(paired)s of %(rounds)s rounds have been paired.", paired=event.paired, rounds=event.rounds
        )
    for round_number, games in enumerate(zip(*(player.games for player in event.players), strict=True), 1):
        outcomes = Counter(game.outcome for game in games)
        if open_games := outcomes[Outcome.PENDING] // 2:
            yield _(
                "Games without a result in round %(round)s: %(count)s.", round=round_number, count=open_games
            )
        if outcomes[Outcome.PAIRING_BYE] > 1:
            yield _("Round %(round)s has more than one pairing-allocated bye.", round=round_number)
    if event.system is not System.ROUND_ROBIN and (twice := [p for p in event.players if _has_rematch(p)]):
        yield _("Played the same opponent twice: %(players)s.", players=names(twice))


def _has_rematch(player: Player) -> bool:
    opponents = [game.opponent for game in player.games if game.outcome in RATED]
    return len(set(opponents)) < len(opponents)


def _header(details: Details) -> Iterator[Message]:
    for value, problem in (
        (details.name, _("The tournament has no name.")),
        (details.city, _("The city is missing.")),
        (_is_federation(details.federation), _("The federation needs its three-letter code, such as NOR.")),
        (details.chief_arbiter, _("The chief arbiter is missing.")),
    ):
        if not value:
            yield problem
    if not _TIME_CODE.fullmatch(details.time_code or time_code(details.time_control)):
        if details.time_control or details.time_code:
            yield _("The time control cannot be put into seconds. Write it as “90+30” or “40/90+30, 30+30”.")
        else:
            yield _("The time control is missing.")


def _dates(details: Details, rounds: int) -> Iterator[Message]:
    start, end = details.start, details.end
    if not start:
        yield _("The start date is missing.")
    if not end:
        yield _("The end date is missing.")
    if start and end and end < start:
        yield _("The end date is before the start date.")
    days = {number: day for number, day in enumerate(details.round_dates[:rounds], 1) if day}
    if undated := [str(number) for number in range(1, rounds + 1) if number not in days]:
        yield _("Rounds without a date: %(rounds)s.", rounds=", ".join(undated))
    if outside := [str(number) for number, day in days.items() if not (start or day) <= day <= (end or day)]:
        yield _("Rounds dated outside the event's dates: %(rounds)s.", rounds=", ".join(outside))
    if list(days.values()) != sorted(days.values()):
        yield _("The round dates are out of order.")


def _players(everyone: Sequence[Player]) -> Iterator[Message]:
    """Only those who played a rated game matter to a rating officer."""
    players = [p for p in everyone if any(game.outcome in RATED for game in p.games)]
    if not players:
        yield _("No rated game has been played.")
    holders = Counter(player.fide_id for player in players)
    if found := [p for p in players if not p.fide_id]:
        yield _("No FIDE ID: %(players)s.", players=names(found))
    if found := [p for p in players if p.fide_id and not re.fullmatch("[0-9]{1,11}", p.fide_id)]:
        yield _("The FIDE ID is not a number of up to 11 digits: %(players)s.", players=names(found))
    if found := [p for p in players if p.fide_id and holders[p.fide_id] > 1]:
        yield _("The same FIDE ID as another player: %(players)s.", players=names(found))
    if found := [p for p in players if not _is_federation(p.federation)]:
        yield _("No three-letter federation: %(players)s.", players=names(found))
    if found := [p for p in players if not p.rating and not p.birth]:
        yield _("Unrated, and without a year of birth: %(players)s.", players=names(found))


def _is_federation(code: str) -> bool:
    return bool(re.fullmatch("[A-Z]{3}", code))


def names(players: Sequence[Player]) -> Message | str:
    names = "; ".join(f"{player.name} ({player.number})" for player in players[:_NAMED])
    more = len(players) - _NAMED
    return _("%(names)s and %(count)s more", names=names, count=more) if more > 0 else names
