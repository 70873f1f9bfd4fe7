"""Copying a tournament."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.actions.change import AlreadyDone
from tournaments.actions.copy import Whom, copy_tournament
from tournaments.forms.tournament import CopyForm
from tournaments.models import Tournament
from tournaments.views.access import StaffRequest, ensure_organiser, staff_view
from tournaments.views.answers import done
from tournaments.views.entrants.roster import roster_url


@staff_view()
def copy(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    ensure_organiser(request)
    form = CopyForm(request.POST if request.method == "POST" else None, initial={"name": tournament.name})
    if form.is_valid():
        name, whom = form.cleaned_data["name"], Whom(form.cleaned_data["whom"])
        try:
            made = copy_tournament(tournament, name, whom, by=request.actor)
        except AlreadyDone:  # going back to the form would invite a second copy
            return redirect("/manage/")
        done(request)
        return redirect(roster_url(made))
    return render(request, "entrants/copy.html", {"tournament": tournament, "tab": "settings", "form": form})
