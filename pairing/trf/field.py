"""The player lines taken together: their order, and whether both sides of each game agree."""

from pairing.event import ABSENCES, ABSENT, FORFEITS, Colour, Game, Outcome
from pairing.message import _
from pairing.trf.records import Records
from pairing.trf.rows import BLANK, Row

_NOBODY = {"bye", "spielfrei", "freilos", "exempt", "exempte", "descansa", "riposo", "pauza"}
_HALVES = dict.fromkeys("1W+", 2) | dict.fromkeys("=D", 1) | dict.fromkeys("0L-", 0)
_REPLIES = {Outcome(own): Outcome(reply) for own, reply in ("10", "01", "==", "WL", "LW", "DD", "+-", "-+")}
_AS_FORFEIT = {2: Outcome.FORFEIT_WIN, 0: Outcome.FORFEIT_LOSS}
_FACING = {Colour.WHITE: Colour.BLACK, Colour.BLACK: Colour.WHITE, None: None}


def arrange(records: Records, rows: list[Row]) -> list[Row]:
    """The rows in pairing order, in which opponents are counted from 1 without gaps."""
    by_number: dict[int, Row] = {}
    for row in rows:
        first = by_number.setdefault(row.player.number, row)
        if first is not row:
            raise row.line.fault(
                _(
                    "Starting number %(number)s is already used on line %(other)s.",
                    number=row.player.number,
                    other=first.line.number,
                )
            )
    _check_games(records, by_number)

    if not any("rank" in line.value.lower().split() for line in records.all("XXC")):
        rows = [by_number[number] for number in sorted(by_number)]
        for number, row in enumerate(rows, 1):
            if row.player.number != number:
                fault = _("No player has starting number %(number)s.", number=number)
                records.doubt(row.line, fault, _("The players were renumbered in the same order."))
                break
    if not records.strict:
        rows = _without_dummy(records, rows)

    places = {row.player.number: place for place, row in enumerate(rows, 1)}
    if any(number != place for number, place in places.items()):
        for row in rows:
            row.games[:] = [g._replace(opponent=places[g.opponent]) if g.opponent else g for g in row.games]
    return rows


def rounds_paired(rows: list[Row]) -> int:
    """The last round in which anyone was paired. Later columns only announce byes."""
    paired = 0
    for row in rows:
        for index in range(paired, len(row.games)):
            if row.games[index].outcome not in ABSENCES:
                paired = index + 1
    return paired


def _check_games(records: Records, rows: dict[int, Row]) -> None:
    for number, row in rows.items():
        for index, (opponent, colour, outcome) in enumerate(row.games):
            if not opponent:
                continue
            other = rows.get(opponent)
            if other is None or other is row:
                raise row.line.fault(
                    _(
                        "The opponent in round %(round)s is number %(opponent)s, "
                        "but no other player has that number.",
                        round=index + 1,
                        opponent=opponent,
                    )
                )
            reply = other.games[index] if index < len(other.games) else BLANK
            if not colour or reply != (number, _FACING[colour], _REPLIES.get(outcome)):
                _settle(records, row, other, index, reply)


def _settle(records: Records, row: Row, other: Row, index: int, reply: Game) -> None:
    """Look closely at a game whose two lines are not simply mirror images."""
    game = row.games[index]
    where = {"round": index + 1, "opponent": game.opponent, "other": other.line.number}
    if reply.opponent != row.player.number:
        raise row.line.fault(
            _(
                "The opponent in round %(round)s is number %(opponent)s, "
                "whose own line (%(other)s) does not show that game.",
                **where,
            )
        )

    outcomes = {game.outcome, reply.outcome}
    if game.colour and game.colour is reply.colour:
        raise row.line.fault(
            _("In round %(round)s, number %(opponent)s (line %(other)s) has the same colour.", **where)
        )
    if not game.colour and not reply.colour:
        if not outcomes <= FORFEITS:
            raise row.line.fault(_("The game in round %(round)s has no colour.", round=index + 1))
        records.assume(_("Some forfeits have no colours. This affects neither pairings nor standings."))
    game = game._replace(colour=game.colour or _FACING[reply.colour])

    if outcomes != {Outcome.PENDING}:
        fault = _(
            "The result of round %(round)s contradicts that of number %(opponent)s (line %(other)s).", **where
        )
        halves = [_HALVES.get(outcome, 3) for outcome in (game.outcome, reply.outcome)]
        if sum(halves) > 2 or (outcomes & FORFEITS and 1 in halves):
            raise row.line.fault(fault)
        if reply.outcome in FORFEITS and game.outcome not in FORFEITS:
            records.doubt(row.line, fault, _("It was read as a forfeit on both sides."))
            game = game._replace(outcome=_AS_FORFEIT[halves[0]])
    row.games[index] = game


def _without_dummy(records: Records, rows: list[Row]) -> list[Row]:
    """Older programs make an odd field even with an entrant whom everybody beats."""
    for dummy in rows:
        if dummy.player.name.lower().strip("()*-, ") not in _NOBODY or dummy.player.rating or len(rows) == 1:
            continue
        if any(_HALVES.get(game.outcome) for game in dummy.games):
            continue
        for row in rows:
            for index, game in enumerate(row.games):
                if game.opponent == dummy.player.number:
                    lost = game.outcome is Outcome.FORFEIT_LOSS
                    row.games[index] = ABSENT if lost else Game(0, None, Outcome.PAIRING_BYE)
        records.assume(
            _(
                "Number %(number)s, “%(name)s”, stands for the bye and was left out.",
                number=dummy.player.number,
                name=dummy.player.name,
            )
        )
        return [row for row in rows if row is not dummy]
    return rows
