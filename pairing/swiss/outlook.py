"""Warning of a dead end before the event reaches it."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from pairing.event import Event, Outcome, System
from pairing.message import Message, _
from pairing.round_robin import round_count
from pairing.swiss.completion import legal_completions
from pairing.swiss.dead_end import NoLegalPairing
from pairing.swiss.dutch import pair_round
from pairing.swiss.field import Field

_RESULTS = ((Outcome.WIN, Outcome.LOSS), (Outcome.LOSS, Outcome.WIN), (Outcome.DRAW, Outcome.DRAW))
_EFFORT = 400  # players paired on trial, in all, so that an answer takes a few hundredths of a second


class Danger(NamedTuple):
    round: int
    certain: bool  # no result over the board can avert it, though a forfeit or a change in the field might
    message: Message
    blockers: tuple[int, ...]


def too_many_rounds(players: int, rounds: int) -> Message | None:
    """A warning for a Swiss that may run out of opponents.

    Until half of the field has been met, a round without rematches always exists (Dirac's theorem).
    """
    safe, most = (players + 1) // 2, round_count(players, 1)
    if players < 2 or rounds <= safe:
        return None
    if rounds > most:
        return _(
            "%(players)s players will all have met after round %(most)s, so a Swiss cannot have "
            "%(rounds)s rounds. Play fewer rounds, or a round robin.",
            players=players,
            most=most,
            rounds=rounds,
        )
    return _(
        "With %(players)s players, a Swiss may become impossible to pair after round %(safe)s. "
        "Stop at round %(safe)s, or play a round robin, which takes %(most)s rounds.",
        players=players,
        safe=safe,
        most=most,
    )


def outlook(event: Event) -> Danger | None:
    """What threatens the next round or the one after it, whatever results are still missing."""
    if event.system is System.ROUND_ROBIN or event.paired >= event.rounds:
        return None
    return _next_round(event) or _round_after(event)


def _next_round(event: Event) -> Danger | None:
    # Results only matter in that they make topscorers, who have more opponents open to them (C3).
    # So a round that can be paired even if everyone still playing loses is safe.
    if not _dead_end(_with_results(event, dict.fromkeys(_games_in_play(event), (Outcome.LOSS,) * 2))):
        return None
    if refusal := _dead_end(_with_results(event, dict.fromkeys(_games_in_play(event), (Outcome.WIN,) * 2))):
        return Danger(event.paired + 1, True, refusal.message, refusal.blockers)
    refusal = next(filter(None, map(_dead_end, _futures(event))), None)
    return _at_risk(event.paired + 1, refusal.blockers) if refusal else None


def _round_after(event: Event) -> Danger | None:
    """Pair the next round on trial, and look at the one that follows."""
    round_number = event.paired + 2
    if round_number > event.rounds or _has_room(event, round_number):
        return None
    for future in _futures(event):
        try:
            draw = pair_round(future)
        except NoLegalPairing:
            continue
        if danger := _next_round(future.after(draw, [(Outcome.PENDING, Outcome.PENDING)] * len(draw.pairs))):
            if danger.certain and not _games_in_play(event):
                message = _(
                    "Round %(next)s can be paired, but it leads to a dead end. %(why)s",
                    next=round_number - 1,
                    why=danger.message,
                )
                return danger._replace(message=message)
            return _at_risk(round_number, danger.blockers)
    return None


def _at_risk(round_number: int, blockers: tuple[int, ...]) -> Danger:
    message = _(
        "Round %(round)s is at risk: with some of the results still to come, it cannot be paired.",
        round=round_number,
    )
    return Danger(round_number, False, message, blockers)


def _has_room(event: Event, round_number: int) -> bool:
    """Colours close at most half of the field to a player. It takes half of the rest again to block them."""
    barred: dict[int, int] = {}
    for bar in event.bars_in(round_number):
        for number in bar.players:
            barred[number] = barred.get(number, 0) + len(bar.players) - 1
    present = sum(round_number not in player.absences for player in event.players)
    return present >= 4 * (round_number - 1 + max(barred.values(), default=0))


def _dead_end(event: Event) -> NoLegalPairing | None:
    try:
        legal_completions(Field(event))
    except NoLegalPairing as refusal:
        return refusal
    return None


_Board = tuple[int, int, int]  # the round's index, then the two players


def _games_in_play(event: Event) -> list[_Board]:
    pending = Outcome.PENDING
    return [
        (index, player.number, game.opponent)
        for player in event.players
        for index, game in enumerate(player.games)
        if game.outcome is pending and game.opponent > player.number
    ]


def _futures(event: Event) -> Iterator[Event]:
    """The event with its missing results filled in: in every way if they are few, else in a fixed sample."""
    boards = _games_in_play(event)
    trials = max(1, _EFFORT // max(1, len(event.players)))
    few = len(_RESULTS) ** len(boards) <= 2 * trials
    dice = Random(0)
    sample = (dice.choices(_RESULTS, k=len(boards)) for _trial in range(trials))
    for results in product(_RESULTS, repeat=len(boards)) if few else sample:
        yield _with_results(event, dict(zip(boards, results, strict=True)))


def _with_results(event: Event, results: Mapping[_Board, tuple[Outcome, Outcome]]) -> Event:
    players = list(event.players)
    for (index, *pair), outcomes in results.items():
        for number, outcome in zip(pair, outcomes, strict=True):
            games = list(players[number - 1].games)
            games[index] = games[index]._replace(outcome=outcome)
            players[number - 1] = players[number - 1]._replace(games=tuple(games))
    return event._replace(players=tuple(players))
