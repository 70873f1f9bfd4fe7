"""From the text of a report file to an event."""

from pairing.event import MAX_ROUNDS, Event, Outcome, Player, Scoring, System
from pairing.message import Refusal, _
from pairing.round_robin import round_count
from pairing.trf.field import arrange
from pairing.trf.header import read_details
from pairing.trf.records import Records
from pairing.trf.report import Report
from pairing.trf.roster import Roster
from pairing.trf.rows import BLANK, read_rows
from pairing.trf.scoring import read_adjustments, read_scoring
from pairing.trf.system import read_initial_colour, read_system, refuse_teams
from pairing.trf.totals import reconcile


def read(text: str, *, strict: bool = False) -> Report:
    """Read any dialect, keeping the history as played and listing what had to be assumed.

    Raises BadReport, with the line and the cause. `strict` is for engines: it also refuses faults that
    an import works around, such as points that do not add up or a gap in the starting numbers.
    """
    records = Records(text, strict)
    refuse_teams(records)
    rows = read_rows(records)
    _check_headcount(records, len(rows))
    roster = Roster(records, arrange(records, rows))
    roster.enter_byes()

    scoring, prices = read_scoring(records)
    players = _players(roster, read_adjustments(roster, scoring or Scoring(), prices))
    system = read_system(records, players)
    event = Event(
        players,
        rounds=_rounds(roster, system),
        system=system,
        scoring=scoring or Scoring(),
        initial_colour=read_initial_colour(records, players, system),
        bars=roster.bars(),
        tiebreaks=_tiebreaks(records),
    )
    if records.value("192").upper().endswith("_BAKU") and not records.all("250", "XXA"):
        event = _with_baku(records, event)
    event = reconcile(records, roster.rows, event, scoring_stated=scoring is not None)

    if open_games := sum(game.outcome is Outcome.PENDING for p in players for game in p.games) // 2:
        records.assume(_("Games without a result were taken as still in play: %(count)s.", count=open_games))
    if records.all("172"):
        records.assume(_("National ratings were left out. The players keep the order of the file."))
    return Report(
        event,
        read_details(records, event.rounds),
        ranks=tuple(row.rank for row in roster.rows),
        numbers=tuple(row.player.number for row in roster.rows),
        assumptions=tuple(records.assumptions.values()),
        obstacles=tuple(records.obstacles),
    )


def _check_headcount(records: Records, count: int) -> None:
    stated = records.value("062").partition(" ")[0][:9]
    if stated.isdecimal() and int(stated) != count:
        records.assume(
            _(
                "The header counts %(stated)s players, but %(count)s are listed. The list was followed.",
                stated=int(stated),
                count=count,
            )
        )


def _players(roster: Roster, adjustments: dict[int, dict[int, int]]) -> tuple[Player, ...]:
    paired, virtual_points = roster.paired, roster.virtual_points()
    return tuple(
        row.player._replace(
            number=number,
            games=tuple(row.games[:paired]),
            absences={r: g.outcome for r, g in enumerate(row.games[paired:], paired + 1) if g is not BLANK},
            virtual_points=virtual_points.get(number, ()),
            adjustments=adjustments.get(number, {}),
        )
        for number, row in enumerate(roster.rows, 1)
    )


def _rounds(roster: Roster, system: System) -> int:
    records = roster.records
    line = records.last("142", "XXR")
    if line and (stated := line.round(line.value)):
        if stated < roster.paired:
            fault = _(
                "The event has %(stated)s rounds, but %(paired)s are paired.",
                stated=stated,
                paired=roster.paired,
            )
            records.doubt(line, fault, _("All of them were kept."))
        return max(stated, roster.paired)

    rounds, size = max(len(row.games) for row in roster.rows), len(roster.rows)
    cycle = round_count(size, 1) or 1
    if system is System.ROUND_ROBIN:
        rounds = min(max(-(-rounds // cycle), 1) * cycle, MAX_ROUNDS)
    elif not roster.paired:
        rounds = max(rounds, min(size.bit_length() + 1, cycle))
    records.obstacles.append(_("The file does not give the number of rounds: add a line such as “142 9”."))
    records.assume(_("The file does not give the number of rounds. It was taken as %(count)s.", count=rounds))
    return rounds


def _tiebreaks(records: Records) -> tuple[str, ...]:
    line = records.last("202", "212")
    codes = line.value.upper().replace(",", " ").split() if line else []
    if codes[:1] == ["PTS"]:
        del codes[0]
    elif line and line.code == "212":
        records.assume(_("The file does not rank by points first. The standings here do."))
    return tuple(codes)


def _with_baku(records: Records, event: Event) -> Event:
    """The type code alone leaves the groups to be worked out."""
    from pairing.swiss.acceleration import baku  # reading a file needs no engine otherwise

    try:
        points = baku(len(event.players), event.rounds, event.scoring)
    except Refusal as refusal:
        raise records.all("192")[0].fault(refusal.message) from None
    records.assume(_("Baku acceleration was worked out from the whole list of players."))
    players = zip(event.players, points, strict=True)
    return event._replace(players=tuple(player._replace(virtual_points=each) for player, each in players))
