"""Making a tournament from a report file or a backup."""

from django.db import transaction
from django.utils import timezone

from pairing.event import Outcome
from pairing.message import _
from tournaments.actions.backups import restore
from tournaments.actions.change import Actor, changing
from tournaments.actions.tournaments import create_tournament
from tournaments.exchange import incoming
from tournaments.exchange.incoming import Plan
from tournaments.exchange.upload import Upload
from tournaments.models import Absence, Bar, Match, Round, Seat, Tournament


def import_file(upload: Upload, visibility: str, *, by: Actor) -> Tournament:
    """Save the file as a new tournament, whole or not at all."""
    plan = upload.plan
    if plan is None:
        return restore(upload.text, by=by, visibility=visibility)
    plan.tournament.visibility = visibility
    with transaction.atomic():
        tournament = create_tournament(plan.tournament, by=by)
        with changing(tournament, by=by) as change:
            _store(plan)
            change.update(tournament, finished=plan.complete)
            notes = " ".join(map(str, upload.assumptions))
            message = _("Imported %(file)s. %(notes)s", file=upload.name, notes=notes)
            change.log("import", message, undoable=False)
    return tournament


def _store(plan: Plan) -> None:
    """An import cannot be undone, so its rows go in directly, without a copy of each in the log."""
    tournament, entrants, event, _assumptions = plan
    for entrant in entrants:
        entrant.tournament = tournament
    tournament.entrants.bulk_create(entrants)
    ids = {player.number: entrant.pk for player, entrant in zip(event.players, entrants, strict=True)}
    Absence.objects.bulk_create(
        Absence(entrant_id=entrant.pk, round_number=number, outcome=outcome.value)
        for player, entrant in zip(event.players, entrants, strict=True)
        for number, outcome in incoming.absences(player, entrant, event)
    )
    Bar.objects.bulk_create(
        Bar(entrant_id=ids[number], group=group, first_round=bar.first_round, last_round=bar.last_round)
        for group, bar in enumerate(event.bars, 1)
        for number in sorted(bar.players)
    )
    for index, tables in enumerate(incoming.tables(event, tournament.cycles)):
        round = Round.objects.create(tournament=tournament, number=index + 1, published_at=timezone.now())
        matches = Match.objects.bulk_create(
            Match(
                round_id=round.pk,
                board=board if len(players) == 2 else None,
                # Only an adjourned game can still be open once a later round is paired.
                adjourned=players[0].games[index].outcome is Outcome.PENDING and round.number < event.paired,
            )
            for board, players in enumerate(tables, 1)
        )
        Seat.objects.bulk_create(
            Seat(
                match_id=match.pk,
                round_id=round.pk,
                entrant_id=ids[player.number],
                colour=str(player.games[index].colour or ""),
                outcome=player.games[index].outcome.value,
            )
            for match, players in zip(matches, tables, strict=True)
            for player in players
        )
