"""The answers that pages for staff have in common: back, done, refused, and "are you sure?"."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django.utils.translation import gettext

from pairing.message import Refusal
from tournaments.actions.change import AlreadyDone
from tournaments.models import Tournament

if TYPE_CHECKING:
    from tournaments.views.access import StaffRequest


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def is_up_to_date(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether a page that polls already shows this revision."""
    return request.GET.get("rev") == str(tournament.revision)


def plain_text(text: str, status: int) -> HttpResponse:
    """A sentence that the page's script shows as it stands."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


def back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Return to the page that the request came from."""
    return redirect(_came_from(request, fallback))


def _came_from(request: HttpRequest, fallback: str) -> str:
    referer = request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, request.get_host()) else fallback


def refused(request: HttpRequest, refusal: Refusal, fallback: str) -> HttpResponse:
    """Show why an action said no: above the page, or as a notice after an HTMX request."""
    text, repeated = refusal.message.render(gettext), isinstance(refusal, AlreadyDone)
    if is_htmx(request):
        return HttpResponse(status=204) if repeated else plain_text(text, 409)
    if not request.path.endswith("/"):
        # Not a redirect to a page, which a download tool would save under the file's name.
        return render(request, "no_download.html", {"text": text, "url": fallback}, status=409)
    messages.add_message(request, messages.INFO if repeated else messages.ERROR, text)
    return back(request, fallback) if request.method == "POST" else redirect(fallback)


def done(request: "StaffRequest") -> None:
    """Say on the next page what the actor just did, with a button to undo it."""
    if (entry := request.actor.did) is None:
        messages.info(request, gettext("Nothing needed changing."))
        return
    undo_url = f"{entry.tournament.manage_url}log/{entry.revision}/undo/" if entry.undoable else ""
    messages.success(request, Truncator(entry.message.render(gettext)).chars(400), extra_tags=undo_url)


def ask(
    request: HttpRequest, tournament: Tournament, *, title: str, lines: Sequence[str], button: str, tab: str
) -> HttpResponse:
    """Ask before acting. Saying yes posts the same form again, with `confirmed` set."""
    posted = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        "tournament": tournament,
        "tab": tab,
        "title": title,
        "lines": lines,
        "button": button,
        "posted": [field for field in posted if field[0] != "csrfmiddlewaretoken"],
        "cancel_url": _came_from(request, tournament.manage_url),
    }
    return render(request, "arbiter/ask.html", context)
