"""Who plays when: check-in, byes on request, withdrawal and return."""

from django.db.models import QuerySet

from pairing.event import Outcome
from pairing.message import Refusal, _
from tournaments.actions.change import Actor, Change, changing
from tournaments.formats import format_of
from tournaments.models import Absence, Entrant, Seat, Tournament

_BYES = {
    Outcome.HALF_BYE: _("a half-point bye"),
    Outcome.ZERO_BYE: _("a zero-point bye"),
    Outcome.FULL_BYE: _("a full-point bye"),
}


class SeatedInDraft(Refusal):
    """The change can go ahead if the draft is discarded, since nobody has seen it."""


def stored_entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = tournament.entrants.filter(pk=entrant_id).first()
    if entrant is None:
        raise Refusal(_("That entrant has been removed. Reload the page."))
    return entrant


def ensure_unseated(change: Change, entrant: Entrant, seats: QuerySet[Seat], discard_draft: bool) -> None:
    """Refuse if the entrant holds one of these seats, unless it is in a draft that may be discarded."""
    seat = seats.select_related("round").order_by("round__number").first()
    if seat is None:
        return
    where = {"name": entrant.name, "round": seat.round.number}
    if seat.round.published_at:
        raise Refusal(
            _(
                "%(name)s is already paired in round %(round)s, so nothing was changed. "
                "Enter a forfeit there, or first take them off their board in that round’s pairings.",
                **where,
            )
        )
    if not discard_draft:
        raise SeatedInDraft(_("%(name)s is paired in the draft of round %(round)s.", **where))
    change.back_up()
    change.delete([seat.round])


def check_in(tournament: Tournament, entrant_id: int, present: bool, *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        entrant = stored_entrant(tournament, entrant_id)
        if entrant.present != present:
            change.update(entrant, present=present)
            if present:
                change.log("check-in", _("Checked in %(name)s.", name=entrant.name))
            else:
                change.log("check-in", _("Took back the check-in of %(name)s.", name=entrant.name))


def check_in_everyone(tournament: Tournament, present: bool, *, by: Actor) -> None:
    with changing(tournament, by=by) as change:
        entrants = tournament.entrants.exclude(present=present)
        if present:
            entrants = entrants.filter(withdrawn_from=None)
        change.update_each((entrant, {"present": present}) for entrant in entrants)
        if change.edits:
            change.log("check-in", _("Checked everyone in.") if present else _("Cleared all check-ins."))


def set_bye(
    tournament: Tournament,
    entrant_id: int,
    round_number: int,
    outcome: Outcome | None,
    *,
    by: Actor,
    discard_draft: bool = False,
) -> None:
    """Give, change or cancel a bye. In a round that was paired without the entrant, it sets their score."""
    with changing(tournament, by=by) as change:
        entrant = stored_entrant(tournament, entrant_id)
        where = {"name": entrant.name, "round": round_number}
        absence = entrant.absences.filter(round_number=round_number).first()
        if outcome is None:
            if absence:
                change.delete([absence])
                change.log("bye", _("Cancelled the bye of %(name)s in round %(round)s.", **where))
            return
        if not format_of(tournament).pairs_freely:
            raise Refusal(_("Only a Swiss has byes on request. Enter a forfeit instead."))
        if not 0 < round_number <= tournament.swiss_rounds:
            raise Refusal(_("This tournament has no round %(round)s.", round=round_number))
        if entrant.withdrawn_from is not None and entrant.withdrawn_from <= round_number:
            raise Refusal(_("%(name)s is withdrawn in round %(round)s. Let them return first.", **where))
        ensure_unseated(change, entrant, entrant.seats.filter(round__number=round_number), discard_draft)
        if absence:
            change.update(absence, outcome=outcome.value)
        else:
            change.create([Absence(entrant=entrant, round_number=round_number, outcome=outcome.value)])
        if change.edits:
            change.log("bye", _("Gave %(name)s %(bye)s in round %(round)s.", bye=_BYES[outcome], **where))


def withdraw(
    tournament: Tournament,
    entrant_id: int,
    first_round: int | None = None,
    *,
    by: Actor,
    discard_draft: bool = False,
) -> None:
    """Leave an entrant out from this round on, or else from the next to be published. Their games stand."""
    with changing(tournament, by=by) as change:
        entrant = _outside_bracket(tournament, entrant_id)
        if entrant.withdrawn_from is not None:
            return
        first_round = first_round or tournament.rounds.exclude(published_at=None).count() + 1
        ensure_unseated(change, entrant, entrant.seats.filter(round__number__gte=first_round), discard_draft)
        # A bye that was asked for would otherwise still score.
        change.delete(entrant.absences.filter(round_number__gte=first_round))
        change.update(entrant, withdrawn_from=first_round)
        if first_round == 1:
            change.log("withdraw", _("Withdrew %(name)s.", name=entrant.name))
        else:
            message = _("Withdrew %(name)s from round %(round)s on.", name=entrant.name, round=first_round)
            change.log("withdraw", message)


def reinstate(tournament: Tournament, entrant_id: int, *, by: Actor) -> None:
    """Pair a withdrawn entrant again. The rounds that they missed score nothing."""
    with changing(tournament, by=by) as change:
        entrant = _outside_bracket(tournament, entrant_id)
        if entrant.withdrawn_from is None:
            return
        if entrant.number is None and (reason := format_of(tournament).refuses_latecomers(tournament)):
            raise Refusal(reason)
        paired = tournament.rounds.count()
        change.update(entrant, withdrawn_from=None, present=entrant.present or paired > 0)
        if paired:
            message = _(
                "%(name)s returns, and plays from round %(round)s.", name=entrant.name, round=paired + 1
            )
        else:
            message = _("%(name)s returns.", name=entrant.name)
        change.log("withdraw", message)


def _outside_bracket(tournament: Tournament, entrant_id: int) -> Entrant:
    format = format_of(tournament)
    if not format.has_rounds and format.has_started(tournament):
        raise Refusal(_("The bracket has started. Do that under Matches, “Latecomers and leavers”."))
    return stored_entrant(tournament, entrant_id)
