"""Who may see and change a tournament."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from pairing.message import Refusal
from tournaments.accounts import may_create
from tournaments.actions.change import Actor
from tournaments.models import Role, Tournament
from tournaments.views.answers import is_htmx, plain_text, refused

View = Callable[..., HttpResponseBase]


class StaffRequest(HttpRequest):
    """What `staff_view` passes on."""

    user: User
    role: Role
    actor: Actor


def role_of(request: HttpRequest, tournament: Tournament) -> Role | None:
    """The site's owner counts as an owner of every tournament."""
    user = request.user
    if not isinstance(user, User):
        return None
    if user.is_superuser:
        return Role.OWNER
    role = tournament.staff.filter(user=user).values_list("role", flat=True).first()
    return Role(role) if role else None


def ensure_organiser(request: HttpRequest) -> None:
    if not may_create(request.user):
        raise PermissionDenied


def actor_of(request: HttpRequest) -> Actor:
    """Django masks a form's CSRF token anew each time it is drawn, so equal posts are one post repeated."""
    key = ""
    if "csrfmiddlewaretoken" in request.POST:
        posted = (
            request.path,
            sorted(request.POST.lists()),
            [(file.name, file.size) for _name, files in request.FILES.lists() for file in files],
        )
        key = sha256(repr(posted).encode()).hexdigest()
    return Actor(request.user if isinstance(request.user, User) else None, key)


def posted_id(request: HttpRequest, name: str) -> int:
    """The row that a button stands for, or 0, which no row has."""
    value = request.POST.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 19 else 0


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
                return plain_text(text, 401)
            return authorised(request, slug, **arguments)

        return guarded

    return decorate
