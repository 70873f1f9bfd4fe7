"""Who may see and change a tournament."""

from collections.abc import Callable, Sequence
from functools import wraps
from hashlib import sha256
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from pairing.message import Refusal
from tournaments.actions.change import Actor, AlreadyDone
from tournaments.models import Role, Tournament

View = Callable[..., HttpResponseBase]


class StaffRequest(HttpRequest):
    """What `staff_view` passes on."""

    user: User
    role: Role
    actor: Actor


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def role_of(request: HttpRequest, tournament: Tournament) -> Role | None:
    """The site's owner counts as an owner of every tournament."""
    user = request.user
    if not isinstance(user, User):
        return None
    if user.is_superuser:
        return Role.OWNER
    role = tournament.staff.filter(user=user).values_list("role", flat=True).first()
    return Role(role) if role else None


def visible_or_404(request: HttpRequest, slug: str) -> Tournament:
    tournament = get_object_or_404(Tournament.objects, slug=slug)
    if tournament.is_private and role_of(request, tournament) is None:
        raise Http404
    return tournament


def actor_of(request: HttpRequest) -> Actor:
    """Django masks a form's CSRF token anew each time it is drawn, so equal posts are one post repeated."""
    key = ""
    if "csrfmiddlewaretoken" in request.POST:
        posted = (
            request.path,
            sorted(request.POST.lists()),
            [(f.name, f.size) for f in request.FILES.values()],
        )
        key = sha256(repr(posted).encode()).hexdigest()
    return Actor(request.user if isinstance(request.user, User) else None, key)


def posted_id(request: HttpRequest, name: str) -> int:
    """The row that a button stands for, or 0, which no row has."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else 0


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
        if repeated:
            return HttpResponse(status=204)
        return HttpResponse(text, status=409, content_type="text/plain; charset=utf-8")
    messages.add_message(request, messages.INFO if repeated else messages.ERROR, text)
    return back(request, fallback) if request.method == "POST" else redirect(fallback)


def done(request: StaffRequest) -> None:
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


def staff_view(least: Role = Role.ARBITER) -> Callable[[View], View]:
    """Turn `view(request, tournament, ...)` into a view of `slug` that only staff can reach."""

    def decorate(view: View) -> View:
        @login_required
        def authorised(plain: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            tournament = get_object_or_404(Tournament.objects, slug=slug)
            role = role_of(plain, tournament)
            if role is None and tournament.is_private:
                raise Http404
            if role is None or role < least:
                raise PermissionDenied
            request = cast(StaffRequest, plain)
            request.role, request.actor = role, actor_of(request)
            try:
                with timezone.override(tournament.zone):
                    return view(request, tournament, **arguments)
            except Refusal as refusal:
                return refused(request, refusal, tournament.manage_url)

        @wraps(view)
        @never_cache
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            if is_htmx(request) and not request.user.is_authenticated:
                # Following a redirect would swap the log-in page into a table cell.
                text = gettext("You are logged out, so nothing was saved. Log in again.")
                return HttpResponse(text, status=401, content_type="text/plain; charset=utf-8")
            return authorised(request, slug, **arguments)

        return guarded

    return decorate
