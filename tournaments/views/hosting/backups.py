"""A tournament's automatic backups."""

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.actions.backups import go_back
from tournaments.backups import automatic
from tournaments.models import Role, Tournament
from tournaments.views.access import StaffRequest, staff_view


@staff_view(Role.ARBITER)
@require_safe
def listing(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    saved = automatic.saved(tournament)
    following = tournament.log.filter(revision__in=[backup.revision + 1 for backup in saved])
    entries = {entry.revision - 1: entry for entry in following.defer("edits", "relies_on")}
    backups = [(backup, entries.get(backup.revision)) for backup in saved]
    return render(
        request, "hosting/backups.html", {"tournament": tournament, "tab": "log", "backups": backups}
    )


@staff_view(Role.ARBITER)
@require_safe
def download(request: StaffRequest, tournament: Tournament, name: str) -> FileResponse:
    path = _saved(tournament, name).path
    return FileResponse(path.open("rb"), as_attachment=True, filename=f"{tournament.slug}-{path.name}")


@staff_view(Role.ARBITER)
@require_http_methods(["GET", "POST"])
def restore(request: StaffRequest, tournament: Tournament, name: str) -> HttpResponse:
    backup = _saved(tournament, name)
    if request.method == "POST":
        go_back(tournament, backup.path.read_bytes(), by=request.actor)
        messages.success(
            request, gettext("The backup is back in place. What it replaced is in the newest one.")
        )
        return redirect(f"{tournament.manage_url}backups/")
    since = tournament.log.filter(revision__gt=backup.revision).defer("edits", "relies_on")
    context = {"backup": backup, "count": since.count(), "latest": since.order_by("-revision")[:8]}
    return render(request, "hosting/go_back.html", {"tournament": tournament, "tab": "log", **context})


def _saved(tournament: Tournament, name: str) -> automatic.Saved:
    for backup in automatic.saved(tournament):
        if backup.path.stem == name:
            return backup
    raise Http404
