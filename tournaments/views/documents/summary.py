"""The settings on one page, to pin up beside the regulations."""

from collections.abc import Iterator
from typing import Any

from django.utils import formats
from django.utils.text import capfirst
from django.utils.translation import gettext

from pairing.order import fold
from pairing.points import with_halves
from pairing.standings.codes import parse_tiebreak
from tournaments import ranking
from tournaments.brackets.play import plan_of, rules_of
from tournaments.brackets.scene import scene_of
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot
from tournaments.views.documents.rounds import start_time

Line = tuple[str, str]


def summary(snapshot: Snapshot) -> dict[str, Any]:
    tournament = snapshot.tournament
    play = _rounds(snapshot) if format_of(tournament).has_rounds else _bracket(snapshot)
    sections = {gettext("The event"): _event(snapshot), gettext("How it is played"): play}
    return {
        "title": gettext("Settings"),
        "sections": [(heading, [line for line in lines if line[1]]) for heading, lines in sections.items()],
    }


def _setting(tournament: Tournament, name: str) -> Line:
    """A column under its own label, with a choice spelt out."""
    field = next(field for field in Tournament._meta.fields if field.name == name)
    value = getattr(tournament, name)
    return capfirst(str(field.verbose_name)), str(dict(field.flatchoices).get(value, value))


def _event(snapshot: Snapshot) -> Iterator[Line]:
    tournament = snapshot.tournament
    days = dict.fromkeys(filter(None, (tournament.start_date, tournament.end_date)))
    yield _setting(tournament, "format")
    yield gettext("Entrants"), str(len(snapshot.entrants))
    yield gettext("Place"), ", ".join(filter(None, (tournament.city, tournament.federation)))
    yield gettext("Dates"), " – ".join(formats.date_format(day, "j F Y") for day in days)
    yield _setting(tournament, "time_control")
    yield _setting(tournament, "chief_arbiter")
    yield gettext("Deputy arbiters"), "; ".join(tournament.deputy_arbiters.splitlines())


def _rounds(snapshot: Snapshot) -> Iterator[Line]:
    tournament, scoring = snapshot.tournament, snapshot.tournament.scoring
    yield gettext("Rounds"), str(snapshot.round_count)
    for name in format_of(tournament).settings:
        if name != "points":
            yield _setting(tournament, name)
    worth = {
        gettext("win"): scoring.win,
        gettext("draw"): scoring.draw,
        gettext("loss"): scoring.loss,
        gettext("loss by forfeit"): scoring.forfeit_loss,
    }
    if format_of(tournament).bye_scores:
        worth |= {gettext("bye"): scoring.pairing_bye, gettext("absence"): scoring.zero_bye}
    yield gettext("Points"), capfirst(", ".join(f"{what} {with_halves(n)}" for what, n in worth.items()))
    tiebreaks = [parse_tiebreak(column.code) for column in ranking.table(snapshot).columns]
    listed = (f"{n}. {each.name.render(gettext)} ({each.code})" for n, each in enumerate(tiebreaks, 1))
    yield gettext("Tie-breaks"), "\n".join(listed) or gettext("None: equal scores share a place")
    yield gettext("Never paired together"), "\n".join(_bars(snapshot))
    starts = ((n, start_time(tournament, n)) for n in range(1, snapshot.round_count + 1))
    schedule = [gettext("Round %(round)s: %(time)s") % {"round": n, "time": at} for n, at in starts if at]
    yield gettext("Schedule"), "\n".join([*schedule, tournament.time_zone]) if schedule else ""


def _bars(snapshot: Snapshot) -> Iterator[str]:
    if snapshot.tournament.bar_clubs:
        yield gettext("Club-mates")
    for bar in snapshot.event.bars:
        people = [snapshot.by_number(number) for number in sorted(bar.players)]
        clubs = {fold(person.club) for person in people}
        if not (snapshot.tournament.bar_clubs and len(clubs) == 1 and all(clubs)):
            names = " / ".join(person.name for person in people)
            first, last = bar.first_round, min(bar.last_round, snapshot.round_count)
            if (first, last) != (1, snapshot.round_count):
                names = gettext("Rounds %(first)s–%(last)s: ") % {"first": first, "last": last} + names
            yield names


def _bracket(snapshot: Snapshot) -> Iterator[Line]:
    plan = plan_of(snapshot.tournament)
    rules, yes, no = rules_of(snapshot.tournament, plan), gettext("Yes"), gettext("No")
    yield gettext("Variant"), plan.variant
    if rules.double:
        yield gettext("Second final if the unbeaten finalist loses"), yes if rules.reset else no
    else:
        yield gettext("Match for third place"), yes if rules.third_place else no
    yield gettext("Tables"), str(plan.tables or "")
    if scene := scene_of(snapshot):
        best_of = gettext("%(round)s: best of %(games)s")
        lengths = [
            best_of % {"round": round.name.render(gettext), "games": games}
            for round in scene.bracket.rounds
            if (games := plan.best_of.get(round.key, 1)) > 1
        ]
        yield gettext("Longer matches"), "\n".join(lengths)
