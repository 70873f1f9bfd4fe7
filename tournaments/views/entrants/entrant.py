"""One entrant: details, byes, withdrawal, penalties and removal."""

import json
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from pairing.event import Outcome
from tournaments import snapshot
from tournaments.actions import availability
from tournaments.actions.change import AlreadyDone
from tournaments.actions.conditions import adjust_points
from tournaments.actions.entrants import EditConflict, edit_entrant, remove_entrant, why_not_removable
from tournaments.formats import format_of
from tournaments.forms.common import checked
from tournaments.forms.entrants import ByeForm, EditForm, PointsForm, WithdrawalForm
from tournaments.models import Absence, Entrant, Tournament
from tournaments.navigation import desk_url
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import ask, back, done, is_htmx
from tournaments.views.entrants.roster import explained_on, render_row, roster_url, situation


def _url(tournament: Tournament, entrant_id: int) -> str:
    return f"{roster_url(tournament)}{entrant_id}/"


@staff_view()
def entrant(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    """The entrant's page or, for HTMX, the editor that takes the place of their row in the list."""
    if is_htmx(request):
        found = availability.stored_entrant(tournament, entrant_id)
        if "cancel" in request.GET:
            return render_row(request, tournament, entrant_id)
    else:
        found = get_object_or_404(tournament.entrants, pk=entrant_id)
    posted = request.POST.copy() if request.method == "POST" else None
    form = EditForm(posted, entrant=found, tables=format_of(tournament).has_rounds)
    if posted and form.is_valid():
        with explained_on(form):
            _save(request, tournament, entrant_id, form, posted)
            if is_htmx(request):
                return render_row(request, tournament, entrant_id)
            done(request)
            return redirect(_url(tournament, entrant_id))
    context = situation(tournament) | {"entrant": found, "form": form}
    if is_htmx(request):
        return render(request, "entrants/editor.html", context)
    return render(request, "entrants/entrant.html", context | _availability(tournament, found))


def _save(request: StaffRequest, tournament: Tournament, id: int, form: EditForm, posted: QueryDict) -> None:
    seen, namesake = form.cleaned_data["seen"], form.cleaned_data["namesake"]
    try:
        edit_entrant(tournament, id, form.values(), by=request.actor, seen=seen, namesake=namesake)
    except EditConflict as conflict:
        posted["seen"] = json.dumps(seen | conflict.current)  # they are about to be shown
        raise


def _availability(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    state = snapshot.load(tournament, staff=True)
    planned = state.round_count if format_of(tournament).has_rounds else 0
    published = [each.number for each in state.published]
    seated = set(entrant.seats.filter(round__number__in=published).values_list("round__number", flat=True))
    byes = entrant.absences.exclude(round_number__in=seated).order_by("round_number")
    return {
        "person": state.by_id.get(entrant.pk),
        "byes": byes,
        "bye_kinds": Absence.KINDS.items(),
        "bye_rounds": [number for number in range(1, planned + 1) if number not in seated],
        "published": published,
        "coming": range(len(published) + 1, planned + 1),
        "next_round": len(published) + 1,
        "playing_now": bool(published) and published[-1] in seated,
        "barred": entrant.bars.count(),
        "not_removable": why_not_removable(tournament, entrant),
    }


def _acting(
    request: StaffRequest, tournament: Tournament, action: Callable[[bool], None], then: str
) -> HttpResponse:
    """Run `action(discard_draft)`, asking first where a draft round would have to go."""
    confirmed = "confirmed" in request.POST
    try:
        action(confirmed)
    except availability.SeatedInDraft as refusal:
        if is_htmx(request):
            raise
        lines = [
            refusal.message.render(gettext),
            gettext("Players have not seen it. Discard it with this change, then pair the round again."),
        ]
        title, button = gettext("Discard the draft?"), gettext("Discard the draft and go on")
        return ask(request, tournament, title=title, lines=lines, button=button, tab="entrants")
    if is_htmx(request):
        return HttpResponse()
    done(request)
    if confirmed:
        messages.info(request, gettext("The draft was discarded. Pair the round again when you are ready."))
        return redirect(desk_url(tournament))
    return redirect(then) if then else back(request, roster_url(tournament))


@staff_view()
@require_POST
def bye(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    values = checked(ByeForm(request.POST))
    number, outcome = values["round"], Outcome(values["outcome"]) if values["outcome"] else None

    def action(discard: bool) -> None:
        availability.set_bye(tournament, entrant_id, number, outcome, by=request.actor, discard_draft=discard)
        if outcome is None and tournament.rounds.filter(number=number).exists():
            text = gettext(
                "Round %(round)s is already paired without them. To let them play, change its pairings."
            )
            messages.warning(request, text % {"round": number})

    return _acting(request, tournament, action, _url(tournament, entrant_id))


@staff_view()
@require_POST
def withdraw(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    number = checked(WithdrawalForm(request.POST))["round"]

    def action(discard: bool) -> None:
        availability.withdraw(tournament, entrant_id, number, by=request.actor, discard_draft=discard)

    response = _acting(request, tournament, action, "")
    if is_htmx(request):
        return render(request, "entrants/withdrawn.html", {"entrant": tournament.entrants.get(pk=entrant_id)})
    return response


@staff_view()
@require_POST
def reinstate(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    availability.reinstate(tournament, entrant_id, by=request.actor)
    done(request)
    return back(request, roster_url(tournament))


@staff_view()
@require_POST
def points(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    form = PointsForm(request.POST)
    adjust_points(tournament, entrant_id, checked(form)["round"], form.tenths, by=request.actor)
    done(request)
    return redirect(_url(tournament, entrant_id))


@staff_view()
@require_POST
def remove(request: StaffRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    def action(discard: bool) -> None:
        remove_entrant(tournament, entrant_id, by=request.actor, discard_draft=discard)

    try:
        return _acting(request, tournament, action, roster_url(tournament))
    except AlreadyDone:  # the page that the request came from is gone
        return redirect(roster_url(tournament))
