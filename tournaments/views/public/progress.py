"""How far a tournament has come, in the terms that a player asks about."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import RoundState, Snapshot


class Progress(NamedTuple):
    state: str  # "coming", "running" or "finished"
    rounds: int | None = None  # as planned; a bracket has none of the following
    round: int | None = None  # the one that players are due at
    games: int | None = None  # in that round
    missing: int | None = None  # of those, without a result
    awaited: int | None = None  # the next round, when nothing is being played


def progress(snapshot: Snapshot) -> Progress:
    tournament = snapshot.tournament
    format = format_of(tournament)
    # A draft has to look like no round at all, so `has_started` will not do for rounds.
    started = bool(snapshot.rounds if format.has_rounds else format.whereabouts(snapshot))
    state = "finished" if tournament.finished else "running" if started else "coming"
    if not format.has_rounds:
        return Progress(state)
    if (current := snapshot.current) is None:
        return Progress(state, snapshot.round_count, awaited=1)
    missing = len(current.missing)
    awaited = None if missing else next_round(snapshot)
    return Progress(state, snapshot.round_count, current.number, len(current.boards), missing, awaited)


def next_round(snapshot: Snapshot) -> int | None:
    """The round after the current one, if there is to be one and it is not out yet."""
    if snapshot.current is not snapshot.latest:
        return None
    if snapshot.tournament.finished or len(snapshot.rounds) >= max(snapshot.round_count, 1):
        return None
    return len(snapshot.rounds) + 1


def not_out_yet(tournament: Tournament, number: int) -> str:
    text = gettext("Round %(round)s is not out yet.") % {"round": number}
    return f"{text} {starts(tournament, number)}".strip()


def starts(tournament: Tournament, number: int) -> str:
    """A sentence that says when a round starts, if it has been scheduled."""
    day, time = tournament.start_of(number)
    if not day:
        return ""
    values = {"day": date_format(day, "D j M"), "time": time}
    return (gettext("Start: %(time)s, %(day)s.") if time else gettext("Start: %(day)s.")) % values


def clock(moment: datetime) -> str:
    """In the hall's time. A cached page cannot know what day it is, so it names the day too."""
    return date_format(timezone.localtime(moment), "H:i (D)")


def republished_at(state: RoundState) -> datetime | None:
    """When a round was published anew after having been withdrawn, which no single board records."""
    published = state.snapshot.tournament.log.filter(kind="publish", values__round__in=[str(state.number)])
    return state.published_at if published.count() > 1 else None


def republished_notice(state: RoundState) -> str:
    if state.is_decided or (moment := republished_at(state)) is None:
        return ""
    text = gettext("Round %(round)s was published again at %(time)s. Check your table.")
    return text % {"round": state.number, "time": clock(moment)}
