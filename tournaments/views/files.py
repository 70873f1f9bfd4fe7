"""Importing a tournament from a file, and saving one as a file."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html_join
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pairing.message import Refusal
from pairing.trf.audit import problems
from tournaments.actions.change import AlreadyDone
from tournaments.actions.imports import import_file
from tournaments.exchange.outgoing import EXPORTS, report_of
from tournaments.exchange.upload import Upload, read_upload
from tournaments.formats import format_of
from tournaments.forms.imports import ImportForm
from tournaments.models import Role, Tournament
from tournaments.views.access import actor_of, ensure_organiser, staff_view
from tournaments.views.answers import is_htmx

PREVIEWED_NAMES = 12


@never_cache
@login_required
def import_tournament(request: HttpRequest) -> HttpResponse:
    """Choosing a file previews it through HTMX. Only sending the form saves anything."""
    ensure_organiser(request)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            upload = read_upload(file, file.name, form.cleaned_data["encoding"])
            if upload.plan:  # a report file has no time zone, unlike a backup
                upload.plan.tournament.time_zone = form.cleaned_data["time_zone"]
            if not is_htmx(request):
                return _save(request, upload)
            context |= _preview(upload)
        except AlreadyDone:
            return redirect("/manage/")
        except Refusal as refusal:
            context["refusal"] = refusal.message
    return render(request, "files/preview.html" if is_htmx(request) else "files/import.html", context)


def _preview(upload: Upload) -> dict[str, object]:
    """Names with accents are shown first, since they are the ones that a wrong encoding spoils."""
    entrants = sorted(upload.plan.entrants if upload.plan else (), key=lambda entrant: entrant.name.isascii())
    shown = sorted(entrants[:PREVIEWED_NAMES], key=lambda entrant: entrant.number or 0)
    return {"upload": upload, "plan": upload.plan, "shown": shown, "others": len(entrants) - len(shown)}


def _save(request: HttpRequest, upload: Upload) -> HttpResponse:
    tournament = import_file(upload, Tournament.Visibility.PRIVATE, by=actor_of(request))
    messages.success(request, gettext("Imported %(file)s.") % {"file": upload.name})
    if upload.assumptions:
        lines = ((note.render(gettext),) for note in upload.assumptions)
        messages.warning(request, format_html_join("", '<span class="d-block py-1">{}</span>', lines))
    return redirect(tournament.manage_url)


@require_safe
@staff_view(Role.ARBITER)
def files(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    has_rounds = format_of(tournament).has_rounds
    context = {"tournament": tournament, "tab": "files", "has_rounds": has_rounds}
    if has_rounds and tournament.entrants.exists():
        context |= {"has_report": True, "problems": problems(report_of(tournament))}
    return render(request, "files/files.html", context)


@require_safe
@staff_view(Role.ARBITER)
def download(request: HttpRequest, tournament: Tournament, kind: str) -> HttpResponse:
    export = EXPORTS[kind]
    # Excel takes CSV for UTF-8 only if it starts with a byte order mark.
    data = export.write(tournament).encode("utf-8-sig" if export.content_type == "text/csv" else "utf-8")
    headers = {"Content-Disposition": content_disposition_header(True, export.file_name(tournament))}
    return HttpResponse(data, content_type=f"{export.content_type}; charset=utf-8", headers=headers)
