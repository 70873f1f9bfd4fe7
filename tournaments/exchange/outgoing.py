"""From a tournament to the files that it can be saved as."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.text import slugify

from pairing import trf
from pairing.message import Refusal, _
from tournaments import backups, ranking, snapshot
from tournaments.exchange.sheets import pairings_csv, standings_csv
from tournaments.formats import format_of
from tournaments.formats.rounds import RoundByRound
from tournaments.models import Tournament


def report_of(tournament: Tournament) -> trf.Report:
    """The published rounds, with everyone's full details. A draft has not happened yet."""
    format = format_of(tournament)
    if not isinstance(format, RoundByRound):
        raise Refusal(_("A report file holds a Swiss or a round robin. Save a bracket as CSV or JSON."))
    public, people = snapshot.load(tournament), snapshot.load(tournament, staff=True).by_id
    event = ranking.published_event(public)
    if not event.players:
        raise Refusal(_("A report file needs at least one entrant."))
    in_full = (people.get(person.id, person) for person in public.entrants)
    virtual = format.virtual_points(public)
    players = tuple(
        player._replace(
            name=person.name,
            birth=person.birth,
            fide_id=person.fide_id,
            virtual_points=tuple(virtual.get(person.id, ())),
        )
        for player, person in zip(event.players, in_full, strict=True)
    )
    rows = sorted(ranking.table(public).rows, key=lambda row: row.number)
    days = (tournament.start_of(number)[0] for number in range(1, event.rounds + 1))
    one_day = tournament.start_date if tournament.start_date == tournament.end_date else None
    details = trf.Details(
        name=tournament.name,
        city=tournament.city,
        federation=tournament.federation,
        start=tournament.start_date,
        end=tournament.end_date,
        chief_arbiter=tournament.chief_arbiter,
        deputies=tuple(tournament.deputy_arbiters.splitlines()),
        time_control=tournament.time_control,
        round_dates=tuple(day or one_day for day in days),
    )
    return trf.Report(event._replace(players=players), details, tuple(row.rank for row in rows))


class Export(NamedTuple):
    write: Callable[[Tournament], str]
    ending: str
    content_type: str

    def file_name(self, tournament: Tournament) -> str:
        """Letters, digits and hyphens only, whatever the tournament is called."""
        return (slugify(tournament.name, allow_unicode=True)[:60] or "tournament") + self.ending


EXPORTS = {
    "trf": Export(lambda tournament: trf.write(report_of(tournament)), ".trf", "text/plain"),
    "json": Export(backups.dump, ".json", "application/json"),
    "csv": Export(standings_csv, "-standings.csv", "text/csv"),
    "pairings": Export(pairings_csv, "-pairings.csv", "text/csv"),
}
