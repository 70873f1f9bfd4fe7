"""Pairing by hand."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render

from pairing.event import Outcome
from pairing.names import words
from tournaments import seating, snapshot
from tournaments.actions.seating import proposed, reseat
from tournaments.forms.rounds import MoveForm
from tournaments.models import Tournament
from tournaments.seating import Seating
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done
from tournaments.views.arbiter.rounds import paired_by_rounds, round_context, round_url


@staff_view()
def by_hand(request: StaffRequest, tournament: Tournament, number: int) -> HttpResponse:
    format, now = paired_by_rounds(tournament), snapshot.load(tournament, staff=True)
    context = round_context(request, now, number)
    if (state := context["state"]) is None or tournament.finished:
        return redirect(round_url(tournament, number))
    if request.method != "POST":
        context["breaches"] = seating.breaches(state, format, Seating.of(state))
        context["difference"] = seating.difference(state, format, Seating.of(state))
        waiting = {person.id for person in state.waiting}
        context["unseated"], context["away"] = [], []
        for person, outcome in sorted(state.unpaired, key=lambda entry: words(entry[0].name)):
            in_the_hall = person.id in waiting or outcome == Outcome.PAIRING_BYE
            context["unseated" if in_the_hall else "away"].append((person, outcome, person.id in waiting))
        return render(request, "arbiter/hand.html", context)

    form = MoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    move, who, layout = (form.cleaned_data[name] for name in ("move", "who", "layout"))
    if not form.cleaned_data["confirmed"]:
        state, after = proposed(now, number, move, who, layout)
        new, lost = seating.new_breaches(state, format, after), seating.losses(state, after)
        if new or lost or not state.is_draft:
            context |= {"form": form.cleaned_data, "breaches": new, "losses": lost}
            context["changes"] = seating.described(state, after)
            context["difference"] = seating.difference(state, format, after)
            return render(request, "arbiter/hand_preview.html", context)
    reseat(tournament, number, move, who, layout, by=request.actor)
    done(request)
    return redirect(request.path)
