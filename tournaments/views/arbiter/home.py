"""An organiser's tournaments, and making a new one."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from tournaments.accounts import may_create
from tournaments.actions.change import AlreadyDone
from tournaments.actions.tournaments import create_tournament
from tournaments.formats import format_of
from tournaments.formats.offers import offers
from tournaments.forms.tournament import NewTournamentForm, SizeForm
from tournaments.models import Role, Tournament
from tournaments.views.access import StaffRequest, actor_of, ensure_organiser, staff_view


@never_cache
@login_required
def my_tournaments(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    mine = Tournament.objects.all() if user.is_superuser else Tournament.objects.filter(staff__user=user)
    page = Paginator(mine.order_by("finished", "-changed_at"), 50).get_page(request.GET.get("page"))
    return render(request, "arbiter/tournaments.html", {"page": page, "may_create": may_create(user)})


@never_cache
@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    ensure_organiser(request)
    if request.method != "POST":
        # The page asks for itself again as the size is typed, to show what each format would cost.
        size: SizeForm = SizeForm(request.GET)
        size.is_valid()
        form = NewTournamentForm(initial=size.cleaned_data)
    elif (size := (form := NewTournamentForm(request.POST))).is_valid():
        try:
            return redirect(create_tournament(form.tournament(), by=actor_of(request)).manage_url)
        except AlreadyDone:
            made = Tournament.objects.filter(log__request_key=actor_of(request).request_key).first()
            return redirect(made.manage_url if made else "/manage/")
    tournament = size.tournament()
    form.fields["swiss_rounds"].widget.attrs["placeholder"] = tournament.swiss_rounds
    entrants = size.cleaned_data.get("entrants") or 0
    context = {"form": form, "chosen": tournament.format, "offers": offers(entrants, tournament)}
    return render(request, "arbiter/new.html", context)


@staff_view(Role.HELPER)
def front_door(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """Go to where the work is."""
    format = format_of(tournament)
    setting_up = request.role.runs_event and not format.has_started(tournament)
    return redirect(tournament.manage_url + ("entrants/" if setting_up else format.desk))
