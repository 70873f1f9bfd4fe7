"""Entering and correcting the results of a bracket, and calling its matches."""

from collections.abc import Collection, Iterable

from django.utils import timezone

from pairing.elimination import changes
from pairing.elimination.result import Result, from_score
from pairing.elimination.state import Meeting, State, Status
from pairing.message import Message, Refusal, _
from pairing.points import with_halves
from tournaments.actions.change import Actor, Change, changing
from tournaments.brackets.play import WINNERS, Play, read_play
from tournaments.models import Entrant, Tournament
from tournaments.models.bracket import MAX_TABLES, Bout

_WINNER_COLUMN = {side: str(name) for name, side in WINNERS.items()}


class AffectsLaterMatches(Refusal):
    """The change would void matches that were decided or called, and the actor has not agreed to that."""

    def __init__(self, affected: list[Meeting], stamps: list[str]) -> None:
        numbers = ", ".join(str(meeting.match.number) for meeting in affected)
        super().__init__(_("That affects later matches: %(matches)s.", matches=numbers))
        self.affected = affected
        self.stamps = stamps  # pass them as `agreed` to go ahead


def started(tournament: Tournament) -> Play:
    if (play := read_play(tournament)) is None:
        raise Refusal(_("The bracket has not started yet."))
    return play


def meeting_at(play: Play, key: str) -> Meeting:
    if key not in play.state.meetings:
        raise Refusal(_("That match no longer exists: the bracket has been changed. Reload the page."))
    return play.state.meetings[key]


def stamp(play: Play, meeting: Meeting) -> str:
    """Who meets there and with what result. A form sends it back, to show what the actor saw."""
    who = [play.seeds[seed - 1].entrant_id if isinstance(seed, int) else 0 for seed in meeting.between]
    result = meeting.result
    how = [result.winner, *(result.score or ()), int(result.walkover)] if result else []
    return "-".join(map(str, who + how))


def affected_by(play: Play, after: State) -> list[Meeting]:
    """The decided and called matches that would have other entrants, or none, as they stand now."""
    return [
        was
        for key, was in play.state.meetings.items()
        if key in play.bouts
        and (after.meetings[key].between != was.between or after.meetings[key].status is Status.UNNEEDED)
    ]


def ensure_agreed(play: Play, affected: list[Meeting], agreed: Collection[str]) -> None:
    stamps = [f"{meeting.match.key}:{stamp(play, meeting)}" for meeting in affected]
    if not set(stamps).issubset(agreed):
        raise AffectsLaterMatches(affected, stamps)


def follow(change: Change, play: Play, after: State, affected: Iterable[Meeting]) -> None:
    """Give the affected matches their new entrants where the result is kept, and drop the others."""
    rows = change.tournament.bouts.filter(key__in=[meeting.match.key for meeting in affected])
    dropped = []
    for row in rows:
        if row.key in after.results:
            change.update(row, **_sides(play, after.meetings[row.key]))
        else:
            dropped.append(row)
    change.delete(dropped)


def record_winner(
    tournament: Tournament,
    key: str,
    result: Result | None,
    *,
    by: Actor,
    seen: str | None = None,
    agreed: Collection[str] = (),
    keep_later: bool = False,
) -> None:
    """Enter, correct or take back a match's result.

    `seen` is the `stamp` that the actor saw, and `agreed` comes from `AffectsLaterMatches`.
    """
    with changing(tournament, by=by) as change:
        play = started(tournament)
        meeting = meeting_at(play, key)
        if seen not in (None, stamp(play, meeting)):
            if seen == stamp(play, meeting._replace(result=None)) and meeting.result == result:
                return
            raise Refusal(_("Someone else has changed this match. %(now)s", now=_told(play, meeting)))
        if meeting.result == result:
            return
        if meeting.result and key not in play.bouts:
            raise Refusal(_("This walkover stands while the entrant is withdrawn. Bring them back first."))
        if result and result.score:
            from_score(*result.score, play.best_of(meeting.match))
        after = changes.record(play.state, key, result, keep_later=keep_later).state
        affected = affected_by(play, after)
        ensure_agreed(play, affected, agreed)
        if result:
            upper, lower = result.score or (None, None)
            winner = _WINNER_COLUMN[result.winner]
            _write(
                change,
                play,
                key,
                winner=winner,
                upper_score=upper,
                lower_score=lower,
                walkover=result.walkover,
            )
        else:
            change.delete(tournament.bouts.filter(key=key))
        follow(change, play, after, affected)
        said = _told(play, after.meetings[key])
        if meeting.result:
            said = _("Corrected. %(result)s", result=said)
        if affected:
            numbers = ", ".join(str(each.match.number) for each in affected)
            said = _("%(change)s Later matches affected: %(matches)s.", change=said, matches=numbers)
        grounds = play.grounds(key)
        change.log("result", said, relies_on=sorted(grounds))


def call(
    tournament: Tournament, key: str, table: int | None = None, *, by: Actor, seen: str | None = None
) -> None:
    """Call a match to a table, or move it there. Without a number it takes the first free one."""
    with changing(tournament, by=by) as change:
        play = started(tournament)
        meeting = meeting_at(play, key)
        if meeting.status is not Status.READY or seen not in (None, stamp(play, meeting)):
            raise Refusal(_("That match cannot be called. %(now)s", now=_told(play, meeting)))
        if key in play.calls and table in (None, play.calls[key].table):
            return
        table = next(play.free_tables(), None) if table is None else table
        if table is None:
            raise Refusal(_("Every table is in use."))
        _ensure_free(play, table)
        _write(change, play, key, table=table, called_at=timezone.now())
        said = _("Called match %(match)s to table %(table)s.", match=meeting.match.number, table=table)
        change.log("call", said, relies_on=sorted(play.grounds(key)))


def call_next(tournament: Tournament, *, by: Actor) -> None:
    """Fill the free tables from the head of the queue."""
    with changing(tournament, by=by) as change:
        play = started(tournament)
        tables = {m.match.key: table for m, table in zip(play.queue(), play.free_tables(), strict=False)}
        if not tables:
            raise Refusal(
                _("Every table is in use.") if play.queue() else _("No match is ready to be called.")
            )
        change.delete(tournament.bouts.filter(key__in=tables))  # rows that no longer count
        meetings, now = play.state.meetings, timezone.now()
        change.create(
            [
                Bout(
                    tournament=tournament, key=key, table=table, called_at=now, **_sides(play, meetings[key])
                )
                for key, table in tables.items()
            ]
        )
        numbers = ", ".join(str(meetings[key].match.number) for key in tables)
        grounds = {ground for key in tables for ground in play.grounds(key)}
        change.log(
            "call", _("Called to the tables: %(matches)s.", matches=numbers), relies_on=sorted(grounds)
        )


def cancel_call(tournament: Tournament, key: str, *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        play = started(tournament)
        if key in play.calls:
            change.delete(tournament.bouts.filter(key=key))
            number = play.state.bracket.matches[key].number
            change.log("call", _("Put match %(match)s back in the queue.", match=number))


def _ensure_free(play: Play, table: int) -> None:
    if not 1 <= table <= (last := play.plan.tables or MAX_TABLES):
        raise Refusal(_("The tables are numbered from 1 to %(last)s.", last=last))
    if table in play.plan.closed_tables:
        raise Refusal(_("Table %(table)s is closed.", table=table))
    for key, other in play.calls.items():
        if other.table == table:
            number = play.state.bracket.matches[key].number
            raise Refusal(_("Match %(match)s is being played at table %(table)s.", match=number, table=table))


def _sides(play: Play, meeting: Meeting) -> dict[str, int]:
    upper, lower = (play.seeds[seed - 1].id for seed in meeting.between if isinstance(seed, int))
    return {"upper_id": upper, "lower_id": lower}


def _write(change: Change, play: Play, key: str, **values: object) -> None:
    row = change.tournament.bouts.filter(key=key).first()
    if row and key in play.bouts:
        change.update(row, **values)
        return
    if row:  # it no longer counts
        change.delete([row])
    sides = _sides(play, play.state.meetings[key])
    change.create([Bout(tournament=change.tournament, key=key, **sides, **values)])


def _told(play: Play, meeting: Meeting) -> Message:
    """How a match stands, in a sentence."""
    number, result = meeting.match.number, meeting.result
    if meeting.status not in (Status.READY, Status.DECIDED):
        return _("Match %(match)s does not have two entrants to play it.", match=number)
    ids = [play.seeds[seed - 1].entrant_id for seed in meeting.between if isinstance(seed, int)]
    names = dict(Entrant.objects.filter(pk__in=ids).values_list("id", "name"))
    order = -1 if result and result.winner else 1
    first, second = (names[id] for id in ids[::order])
    values = {"match": number, "first": first, "second": second}
    if result is None:
        return _("Match %(match)s: %(first)s – %(second)s has no result.", **values)
    if result.winner is None:
        return _("Match %(match)s: neither %(first)s nor %(second)s came.", **values)
    if result.walkover:
        return _("Match %(match)s: %(first)s had a walkover against %(second)s.", **values)
    if result.score:
        score = "–".join(map(with_halves, result.score[::order]))
        return _("Match %(match)s: %(first)s beat %(second)s %(score)s.", score=score, **values)
    return _("Match %(match)s: %(first)s beat %(second)s.", **values)
