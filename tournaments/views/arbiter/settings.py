"""A tournament's settings, and who can see it."""

from copy import copy

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tournaments import snapshot
from tournaments.accounts import may_create
from tournaments.actions.tournaments import change_settings
from tournaments.formats import format_of
from tournaments.formats.offers import offers
from tournaments.forms.settings import SettingsForm, SharingForm
from tournaments.models import Tournament
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import ask, back, done
from tournaments.views.handout import handout


@staff_view()
def settings(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    now, has_rounds = snapshot.load(tournament, staff=True), format_of(tournament).has_rounds
    data = request.POST if request.method == "POST" else None
    form = SettingsForm(data, tournament, now.round_count if has_rounds else 0)
    if not form.is_valid():
        context = {"tournament": tournament, "tab": "settings", "form": form, "has_rounds": has_rounds}
        context |= {"entrants": len(now.expected), "offers": offers(len(now.expected), tournament)}
        context["may_copy"] = may_create(request.user)
        return render(request, "arbiter/settings.html", context)
    changes = form.changes()
    if "swiss_rounds" in changes and form.locked and "confirmed" not in request.POST:
        return _ask_about_rounds(request, tournament, form.instance, len(now.expected))
    change_settings(tournament, changes, by=request.actor)
    done(request)
    return redirect(request.path)


def _ask_about_rounds(
    request: StaffRequest, tournament: Tournament, wanted: Tournament, entrants: int
) -> HttpResponse:
    counts = {"old": tournament.swiss_rounds, "new": wanted.swiss_rounds}
    lines = [
        gettext(
            "Play has begun, and the rules expect the number of rounds to be announced beforehand. "
            "The rounds already paired stay as they are, and so does any acceleration."
        ),
    ]
    if advice := format_of(wanted).advice(entrants, wanted):
        lines.append(advice.render(gettext))
    title = gettext("Change from %(old)s rounds to %(new)s?") % counts
    button = gettext("Play %(new)s rounds") % counts
    return ask(request, tournament, title=title, lines=lines, button=button, tab="settings")


@staff_view()
def share(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.POST.get("open") and tournament.is_private:
        change_settings(tournament, {"visibility": Tournament.Visibility.UNLISTED}, by=request.actor)
    if "open" in request.POST:
        return back(request, request.path)
    form = SharingForm(request.POST if request.method == "POST" else None, instance=copy(tournament))
    if form.is_valid():
        change_settings(tournament, form.cleaned_data, by=request.actor)
        return redirect(request.path)
    link = handout(request, tournament.get_absolute_url())
    return render(request, "arbiter/share.html", {"tournament": tournament, "form": form, "link": link})
