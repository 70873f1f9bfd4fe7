"""Latecomers, replacements and leavers in a bracket that has started."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from pairing.elimination.bracket import Source, describe
from pairing.elimination.changes import openings
from tournaments import snapshot
from tournaments.actions import bracket_field
from tournaments.actions.bracket_results import AffectsLaterMatches
from tournaments.forms.brackets import NewcomerForm
from tournaments.forms.common import checked
from tournaments.models import Tournament
from tournaments.navigation import desk_url
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done
from tournaments.views.brackets.desk import review, running


@require_safe
@staff_view()
def entrants(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    scene = running(tournament)

    def named(source: Source) -> str:
        return (
            scene.people[source - 1].name
            if isinstance(source, int)
            else describe(scene.bracket, source).render(gettext)
        )

    # Byes that lead to the same opponent are the same choice.
    byes: dict[Source, int] = {}
    for position, opponent in openings(scene.state, scene.play.calls):
        byes.setdefault(opponent, position)
    seeded = {person.id for person in scene.people}
    context = {
        "tournament": tournament,
        "tab": "desk",
        "part": "entrants",
        "byes": [(position, named(opponent)) for opponent, position in byes.items()],
        "is_full": None not in scene.bracket.slots,
        "waiting": [p for p in snapshot.load(tournament, staff=True).entrants if p.id not in seeded],
        "rows": [
            (seed, person, scene.departure(seed), scene.place_of.get(seed))
            for seed, person in enumerate(scene.people, 1)
        ],
    }
    return render(request, "bracket/entrants.html", context)


def _done(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    done(request)
    return redirect(f"{desk_url(tournament)}entrants/")


@require_POST
@staff_view()
def admit(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = NewcomerForm(request.POST)
    bracket_field.admit(tournament, form.entrant(tournament), checked(form)["target"], by=request.actor)
    return _done(request, tournament)


@require_POST
@staff_view()
def replace(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form = NewcomerForm(request.POST)
    bracket_field.replace(tournament, checked(form)["target"], form.entrant(tournament), by=request.actor)
    return _done(request, tournament)


@require_POST
@staff_view()
def leave(request: StaffRequest, tournament: Tournament, id: int, disqualified: bool = False) -> HttpResponse:
    bracket_field.withdraw(tournament, id, by=request.actor, disqualified=disqualified)
    return _done(request, tournament)


@require_POST
@staff_view()
def reinstate(request: StaffRequest, tournament: Tournament, id: int) -> HttpResponse:
    try:
        bracket_field.reinstate(tournament, id, by=request.actor, agreed=request.POST.getlist("agreed"))
    except AffectsLaterMatches as later:
        return review(request, tournament, later)
    return _done(request, tournament)
