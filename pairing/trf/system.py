"""How an event is paired: what the file says, and what its games show where it says nothing."""

import re
from collections import Counter

from pairing.event import ABSENCES, Colour, Event, Player, System
from pairing.message import _
from pairing.round_robin import berger_round, cycle_count, round_count
from pairing.trf.records import Records
from pairing.trf.report import BadReport

# Record 192 has no code for the club rules, and bbpPairings refuses CUSTOM_SWISS, so they go by this text.
LABELS = {
    System.DUTCH: "Individual: Swiss-System",
    System.CLUB: "Individual: Swiss-System (club rules)",
    System.ROUND_ROBIN: "Individual: Round-Robin",
}
_DUTCH_CODES = {"FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"}
_COLOURS = {"w": Colour.WHITE, "white": Colour.WHITE, "b": Colour.BLACK, "black": Colour.BLACK}


def refuse_teams(records: Records) -> None:
    teams = records.all("013", "310") or [line for line in records.all("192") if "TEAM" in line.value.upper()]
    if teams:
        raise teams[0].fault(_("This is a team event. Only individual events can be read."))


def read_system(records: Records, players: tuple[Player, ...]) -> System:
    label = records.value("092").lower()
    if line := records.last("192"):
        code = line.value.upper().removesuffix("_BAKU")
        if "KNOCKOUT" in code:
            raise BadReport(
                _("This is a knockout. Only Swiss events and round robins can be read."), line.number
            )
        if "ROUNDROBIN" in code:
            return System.ROUND_ROBIN
        if code not in _DUTCH_CODES and "club rules" not in label:
            fault = _("The event was paired by another system, %(code)s.", code=line.value[:40])
            records.doubt(line, fault, _("Further rounds follow the Dutch rules (2026)."))
    elif re.search("robin|berger|rundenturnier|all.play.all|toutes.rondes", label):
        return System.ROUND_ROBIN
    if "club rules" in label:
        return System.CLUB
    if (
        line
        or re.search("swiss|schweizer|suisse|suizo", label)
        or records.all("152", "XXC")
        or records.strict
    ):
        return System.DUTCH
    if _everyone_met(players):
        records.assume(_("Everyone has met everyone else, so the event was taken as a round robin."))
        return System.ROUND_ROBIN
    records.assume(_("The file names no pairing system, so the event was taken as a Swiss."))
    return System.DUTCH


def _everyone_met(players: tuple[Player, ...]) -> bool:
    cycles, rest = divmod(len(players[0].games), round_count(len(players), 1) or 1)
    if rest or not cycles:
        return False
    meetings = (Counter(game.opponent for game in player.games if game.opponent) for player in players)
    return all(list(met.values()) == [cycles] * (len(players) - 1) for met in meetings)


def follows_berger(event: Event) -> bool:
    """Whether a round robin's games so far are those of the Berger tables for its pairing numbers."""
    size = len(event.players)
    cycles = cycle_count(size, event.rounds)
    return event.rounds == round_count(size, cycles) and all(
        event.players[white - 1].games[index][:2] in ((black, Colour.WHITE), (black, None))
        for index in range(event.paired)
        for white, black in berger_round(size, index + 1, cycles).pairs
    )


def read_initial_colour(records: Records, players: tuple[Player, ...], system: System) -> Colour:
    stated = None
    for line in records.all("152", "XXC"):
        for word in line.value.lower().split():
            if word != "rank":
                stated = _COLOURS.get(word.removesuffix("1"))
                if not stated:
                    raise line.fault(_("“%(text)s” is not a colour: write W or B.", text=word[:20]))
    if stated or system is not System.DUTCH:
        return stated or Colour.WHITE
    colour = _first_colour(players)
    if colour is None:
        records.obstacles.append(_("The file does not give the initial colour: add “152 W” or “152 B”."))
        records.assume(_("The file does not give the initial colour. White was assumed."))
    elif colour is Colour.WHITE:
        records.assume(_("The file does not give the initial colour. The first games show White."))
    else:
        records.assume(_("The file does not give the initial colour. The first games show Black."))
    return colour or Colour.WHITE


def _first_colour(players: tuple[Player, ...]) -> Colour | None:
    """Undo C.04.3 art. 5.2.5 on the top board of the first round that has colours."""
    for index in range(len(players[0].games)):
        arrived = (p for p in players if any(game.outcome not in ABSENCES for game in p.games[: index + 1]))
        for place, player in enumerate(arrived):
            if colour := player.games[index].colour:
                return colour.other if place % 2 else colour
    return None
