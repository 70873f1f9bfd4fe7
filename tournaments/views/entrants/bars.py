"""Barred pairs."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from pairing.event import MAX_ROUNDS
from pairing.order import alphabetical, fold
from tournaments.actions.conditions import bar, lift_bar
from tournaments.actions.tournaments import change_settings
from tournaments.forms.common import checked
from tournaments.forms.entrants import BarForm
from tournaments.models import Bar, Tournament
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done
from tournaments.views.entrants.roster import roster_url, situation


@staff_view()
def bars(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    people = sorted(tournament.entrants.values_list("id", "name", "club"), key=lambda p: alphabetical(p[1]))
    clubs = defaultdict(list)
    for id, _name, club in people:
        if club:
            clubs[fold(club)].append((id, club))

    if request.method == "POST":
        if "bar_clubs" in request.POST:
            change_settings(tournament, {"bar_clubs": request.POST["bar_clubs"] == "1"}, by=request.actor)
        else:
            values = checked(BarForm(request.POST))
            ids = {id for id, _club in clubs[fold(values["club"])]} or {values["first"], values["second"]}
            bar(
                tournament,
                ids,
                values["first_round"] or 1,
                values["last_round"] or MAX_ROUNDS,
                by=request.actor,
            )
        done(request)
        return redirect(request.path)

    groups = defaultdict(list)
    for each in (
        Bar.objects.filter(entrant__tournament=tournament).select_related("entrant").order_by("group")
    ):
        groups[each.group].append(each)
    context = {
        "people": people,
        "chosen": next((id for id, *_ in people if str(id) == request.GET.get("first")), None),
        "clubs": [(members[0][1], len(members)) for _, members in sorted(clubs.items()) if len(members) > 1],
        "groups": [group for group in groups.values() if len(group) > 1],
    }
    return render(request, "entrants/bars.html", situation(tournament) | context)


@staff_view()
@require_POST
def lift(request: StaffRequest, tournament: Tournament, group: int) -> HttpResponse:
    lift_bar(tournament, group, by=request.actor)
    done(request)
    return redirect(f"{roster_url(tournament)}bars/")
