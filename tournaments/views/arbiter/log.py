"""Who changed what and when, with undo."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tournaments.actions import undo as undoing
from tournaments.models import Tournament
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import back, done


@staff_view()
def log(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    entries = tournament.log.defer("edits").order_by("-revision")
    if hiding := "hide" in request.GET:
        entries = entries.exclude(kind="result")
    page = Paginator(entries, 100).get_page(request.GET.get("page"))
    context = {"tournament": tournament, "tab": "log", "page": page, "hiding": hiding}
    return render(request, "arbiter/log.html", context)


@staff_view()
@require_POST
def undo(request: StaffRequest, tournament: Tournament, revision: int) -> HttpResponse:
    try:
        undoing.undo(tournament, revision, by=request.actor)
    except undoing.DependedOn as refusal:
        entry = tournament.log.get(revision=revision)
        context = {"tournament": tournament, "tab": "log", "entry": entry, "later": refusal.later}
        return render(request, "arbiter/depended_on.html", context, status=409)
    done(request)
    log_url = f"{tournament.manage_url}log/"
    return redirect(log_url) if "to_log" in request.POST else back(request, log_url)
