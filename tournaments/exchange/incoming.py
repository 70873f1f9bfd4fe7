"""From a report file to the rows of a tournament. Nothing here is saved."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pairing.event import ABSENCES, ABSENT, Colour, Event, Outcome, Player, System
from pairing.message import Message, Refusal, _
from pairing.round_robin import berger_round, next_round, round_count
from pairing.standings import default_tiebreaks, parse_tiebreaks
from pairing.standings.codes import MAX_TIEBREAKS
from pairing.standings.scores import annulled_players
from pairing.trf import Details, Report, TooLarge
from pairing.trf.audit import names
from pairing.trf.clock import time_code, time_words
from pairing.trf.system import follows_berger
from tournaments.models import Entrant, Tournament
from tournaments.models.tournament import stored_points

MAX_BARRED = 100_000  # players named in all the bars together
MAX_NOTES = 200


class Plan(NamedTuple):
    """An import, ready to be looked over and saved."""

    tournament: Tournament
    entrants: list[Entrant]  # in the order of event.players
    event: Event
    assumptions: list[Message]

    @property
    def complete(self) -> bool:
        games = (game for player in self.event.players for game in player.games)
        return self.event.paired >= self.event.rounds and all(g.outcome is not Outcome.PENDING for g in games)


def plan(report: Report, fallback_name: str) -> Plan:
    event, notes = report.event, list(report.assumptions)
    if sum(len(bar.players) for bar in event.bars) > MAX_BARRED:
        raise TooLarge(_("The barred pairs can name at most %(limit)s players in all.", limit=MAX_BARRED))
    event = event._replace(tiebreaks=_tiebreaks(event, notes))
    if event.system is System.ROUND_ROBIN and event.paired < event.rounds:
        event = _with_free_rounds(event, notes)
    tournament = Tournament(**_settings(event), **_header(report.details, fallback_name, notes))
    annulled = annulled_players(event, None)
    entrants = [_entrant(player, event, player.number in annulled) for player in event.players]
    notes += _what_comes_next(event)
    if (more := len(notes) - MAX_NOTES) > 0:  # the first and last are about the event, the rest about players
        notes[MAX_NOTES // 2 : MAX_NOTES // 2 + more] = [_("Notes left out here: %(count)s.", count=more)]
    return Plan(tournament, entrants, event, notes)


def _tiebreaks(event: Event, notes: list[Message]) -> tuple[str, ...]:
    kept: tuple[str, ...] = ()
    for code in event.tiebreaks[:MAX_TIEBREAKS]:
        try:
            kept = parse_tiebreaks([*kept, code[:20]], event.system)
        except Refusal as refusal:
            notes.append(_("%(reason)s It was left out.", reason=refusal.message))
    if not kept:
        kept = tuple(default_tiebreaks(event.system))
        notes.append(_("The file gives no tie-breaks. They were set to %(codes)s.", codes=", ".join(kept)))
    return kept


def _with_free_rounds(event: Event, notes: list[Message]) -> Event:
    """Free rounds still to come will score nothing, so those already taken must not score either."""
    players = tuple(
        p._replace(games=tuple(ABSENT if g.outcome is Outcome.PAIRING_BYE else g for g in p.games))
        for p in event.players
    )
    if players != event.players:
        notes.append(_("The file gives points for a free round. Here it scores nothing, for everyone alike."))
    return event._replace(players=players)


def _settings(event: Event) -> dict[str, object]:
    settings: dict[str, object] = {
        "points": stored_points(event.scoring),
        "tiebreaks": list(event.tiebreaks),
    }
    if event.system is System.ROUND_ROBIN:
        cycles = -(-event.rounds // (round_count(len(event.players), 1) or 1))
        return settings | {"format": Tournament.Format.ROUND_ROBIN, "cycles": max(cycles, 1)}
    if any(player.virtual_points for player in event.players):
        settings["acceleration"] = Tournament.Acceleration.IMPORTED
    return settings | {
        "swiss_rounds": max(event.rounds, 1),
        "preset": event.system.value,
        "initial_colour": event.initial_colour.value,
    }


def _header(details: Details, fallback_name: str, notes: list[Message]) -> dict[str, object]:
    federation = details.federation.upper()
    if federation and not re.fullmatch("[A-Z]{3}", federation):
        text = details.federation[:40]
        notes.append(_("“%(text)s” is not a federation's three-letter code, and was left out.", text=text))
        federation = ""
    texts = {
        "name": details.name or fallback_name,
        "city": details.city,
        "federation": federation,
        "chief_arbiter": details.chief_arbiter,
        "deputy_arbiters": "\n".join(details.deputies),
        "time_control": _time_control(details),
    }
    for name, text in texts.items():
        field = getattr(Tournament, name).field
        if len(text) > field.max_length:
            texts[name] = text[: field.max_length].strip()
            notes.append(
                _("“%(start)s…” was cut to %(limit)s characters.", start=text[:30], limit=field.max_length)
            )
    return {
        **texts,
        "start_date": details.start,
        "end_date": details.end,
        "schedule": [day.isoformat() if day else "" for day in details.round_dates],
    }


def _time_control(details: Details) -> str:
    """Words from which the file's code can be worked out again."""
    words, code = details.time_control, details.time_code
    if not code or time_code(words) == code:
        return words
    short = time_words(code) or code
    return f"{words} ({short})" if words else short


def _entrant(player: Player, event: Event, annulled: bool) -> Entrant:
    # A round robin's free round is no withdrawal, but an announced absence from its last round may be.
    stays = event.system is System.ROUND_ROBIN and not annulled and event.rounds not in player.absences
    return Entrant(
        name=player.name or f"#{player.number}",
        rating=player.rating,
        title=player.title,
        federation=player.federation[:3],
        fide_id=player.fide_id,
        sex=player.sex,
        birth=player.birth,
        number=player.number,
        withdrawn_from=None if stays else _gone_from(player, event),
        virtual_points=list(player.virtual_points),
        adjustments=sorted(map(list, player.adjustments.items())),
    )


def _gone_from(player: Player, event: Event) -> int | None:
    """The round from which the player is absent to the very end."""
    away = {Outcome.ZERO_BYE}
    if event.system is System.ROUND_ROBIN:  # the table goes on pairing someone who has left
        away.add(Outcome.FORFEIT_LOSS)
    outcomes = _outcomes(player)
    first = event.rounds + 1
    while outcomes.get(first - 1) in away:
        first -= 1
    return first if first <= event.rounds else None


def _outcomes(player: Player) -> dict[int, Outcome]:
    return {number: game.outcome for number, game in enumerate(player.games, 1)} | dict(player.absences)


def _what_comes_next(event: Event) -> Iterator[Message]:
    if not 0 < event.paired < event.rounds:
        return
    coming = event.paired + 1
    if event.system is System.ROUND_ROBIN:
        try:
            next_round(event)
        except Refusal as refusal:
            yield refusal.message
    elif missing := [
        player
        for player in event.players
        if player.games[-1].outcome is Outcome.ZERO_BYE and coming not in player.absences
    ]:
        yield _(
            "Absent from round %(last)s, but due to be paired in round %(coming)s unless you withdraw them: "
            "%(players)s.",
            last=event.paired,
            coming=coming,
            players=names(missing),
        )


def absences(player: Player, entrant: Entrant, event: Event) -> Iterator[tuple[int, Outcome]]:
    """The rounds sat out before any withdrawal. Past ones count too, in case a round is paired again."""
    for number, outcome in _outcomes(player).items():
        free = event.system is System.ROUND_ROBIN and outcome is Outcome.ZERO_BYE and number <= event.paired
        if outcome in ABSENCES and not free and number < (entrant.withdrawn_from or event.rounds + 1):
            yield number, outcome


def tables(event: Event, cycles: int) -> Iterator[list[tuple[Player, ...]]]:
    """Each round's games, White first, then its byes. A file has no board numbers, so the rules give them."""
    worth = event.scoring.provisional()
    by_table = event.system is System.ROUND_ROBIN and follows_berger(event)
    earned = [0] * len(event.players)
    for index in range(event.paired):
        if by_table:
            draw = berger_round(len(event.players), index + 1, cycles)
            games = [tuple(event.players[number - 1] for number in pair) for pair in draw.pairs]
        else:
            games = _in_board_order(event, index, earned)
        yield games + [(p,) for p in event.players if p.games[index].outcome is Outcome.PAIRING_BYE]
        earned = [
            points + worth[player.games[index].outcome] + player.adjustments.get(index + 1, 0)
            for points, player in zip(earned, event.players, strict=True)
        ]


def _in_board_order(event: Event, index: int, earned: Sequence[int]) -> list[tuple[Player, ...]]:
    """C.04.2 art. 3.6: by the higher player's score, then the lower one's, then the higher one's number."""
    boards = []
    for player in event.players:
        opponent, colour, _outcome = player.games[index]
        if opponent > player.number:
            pair = player, event.players[opponent - 1]
            higher, lower = sorted(
                (-earned[p.number - 1] - sum(p.virtual_points[index : index + 1]), p.number) for p in pair
            )
            boards.append(((higher[0], lower[0], higher[1]), pair[::-1] if colour is Colour.BLACK else pair))
    return [pair for _order, pair in sorted(boards, key=lambda board: board[0])]
