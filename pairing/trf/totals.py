"""The points column, which must follow from the results, and what it reveals when it does not."""

from collections.abc import Iterator
from functools import reduce

from pairing.event import Event, Game, Outcome, Player, Scoring
from pairing.message import Message, _
from pairing.points import decimal
from pairing.trf.records import Records
from pairing.trf.rows import BLANK, Row

_COMMON_SCORINGS = [
    Scoring(win, draw, loss, pairing_bye=bye)
    for win, draw, loss in ((10, 5, 0), (30, 10, 0), (20, 10, 0), (30, 20, 10), (30, 15, 0))
    for bye in (win, draw, 0)
]


def reconcile(records: Records, rows: list[Row], event: Event, scoring_stated: bool) -> Event:
    """The event, completed with any scoring or byes that show only in the points."""
    wrong = list(_wrong_totals(rows, event))
    if not wrong:
        return event
    if not records.strict:
        if not any(row.points for row in rows):
            records.assume(_("The points column is all zeros. Points were worked out from the results."))
            return event
        if not scoring_stated and (rescored := _rescored(records, rows, event)):
            return rescored

    players = list(event.players)
    for row, player, total, stated in wrong:
        fault = _(
            "Number %(number)s has a score of %(stated)s, but the results add up to %(total)s.",
            number=row.player.number,
            stated=decimal(stated),
            total=decimal(total),
        )
        byes = _hidden_byes(player, stated - total, event.scoring)
        remedy = _("The results were followed.")
        if byes:
            games = tuple(byes.get(r, game) for r, game in enumerate(player.games, 1))
            players[player.number - 1] = player._replace(games=games)
            remedy = _("Byes were assumed in the earliest free rounds: %(byes)s.", byes=_listed(byes, event))
        records.doubt(row.line, fault, remedy)
    return event._replace(players=tuple(players))


def _listed(byes: dict[int, Game], event: Event) -> Message:
    table = event.scoring.table()
    each = (_("%(points)s in round %(r)s", points=decimal(table[g.outcome]), r=r) for r, g in byes.items())
    return reduce(lambda first, second: _("%(first)s, %(second)s", first=first, second=second), each)


def _wrong_totals(rows: list[Row], event: Event) -> Iterator[tuple[Row, Player, int, int]]:
    table = event.scoring.table()
    in_play = any(game.outcome is Outcome.PENDING for p in event.players for game in p.games[-1:])
    for row, player in zip(rows, event.players, strict=True):
        total = sum([table[game.outcome] for game in player.games]) + sum(player.adjustments.values())
        if row.points is None or row.points == total:
            continue
        # Writers differ on whether the points hold what is not settled yet.
        coming = player.absences.get(event.paired + 1)
        allowances = (
            {table[coming] if coming else 0, sum(table[bye] for bye in player.absences.values())},
            {event.scoring.draw * sum(game.outcome is Outcome.PENDING for game in player.games)},
            {-table[player.games[-1].outcome] if in_play else 0},
            {-sum(player.adjustments.values())},
            set(player.virtual_points[event.paired : event.paired + 1]),
        )
        totals = {total}
        for extras in allowances:
            totals |= {points + extra for points in totals for extra in extras}
        if row.points not in totals:
            yield row, player, total, row.points


def _rescored(records: Records, rows: list[Row], event: Event) -> Event | None:
    for scoring in _COMMON_SCORINGS:
        rescored = event._replace(scoring=scoring)
        if not any(_wrong_totals(rows, rescored)):
            records.assume(
                _(
                    "The file states no scoring. Its points fit %(win)s for a win, %(draw)s for a draw, "
                    "%(loss)s for a loss and %(pairing_bye)s for the pairing-allocated bye.",
                    **{result: decimal(points) for result, points in scoring._asdict().items()},
                )
            )
            return rescored
    return None


def _hidden_byes(player: Player, missing: int, scoring: Scoring) -> dict[int, Game]:
    """Byes for the player's blank rounds that make up the missing points, with as few full ones as can be."""
    blank = [r for r, game in enumerate(player.games, 1) if game is BLANK]
    half, full = scoring.draw - scoring.zero_bye, scoring.win - scoring.zero_bye
    for fulls in range(len(blank) + 1 if half > 0 else 0):
        halves, rest = divmod(missing - fulls * full, half)
        if not rest and 0 <= halves <= len(blank) - fulls:
            kinds = [Outcome.FULL_BYE] * fulls + [Outcome.HALF_BYE] * halves
            return {r: Game(0, None, kind) for r, kind in zip(blank, kinds, strict=False)}
    return {}
