"""Deleting a tournament, and the list from which it can be restored or erased."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pairing.message import Refusal
from tournaments.actions import deletion
from tournaments.models import Role, Tournament
from tournaments.views.access import StaffRequest, actor_of, staff_view
from tournaments.views.answers import refused

DELETED = "/manage/deleted/"


@staff_view(Role.OWNER)
@require_http_methods(["GET", "POST"])
def delete(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        deletion.delete(tournament, by=request.actor)
        messages.success(request, gettext("Deleted “%(name)s”.") % {"name": tournament.name})
        return redirect(DELETED)
    context = {"tournament": tournament, "tab": "settings", "days": deletion.GRACE.days}
    return render(request, "hosting/delete.html", context)


@never_cache
@login_required
@require_safe
def deleted(request: HttpRequest) -> HttpResponse:
    tournaments = _deleted(request).annotate(until=F("deleted_at") + deletion.GRACE).order_by("-deleted_at")
    return render(request, "hosting/deleted.html", {"tournaments": tournaments, "days": deletion.GRACE.days})


@never_cache
@login_required
@require_POST
def undelete(request: HttpRequest, slug: str) -> HttpResponse:
    owned = get_object_or_404(_owned(request), slug=slug)
    try:
        deletion.undelete(owned, by=actor_of(request))
    except Refusal as refusal:
        return refused(request, refusal, DELETED)
    messages.success(request, gettext("Restored “%(name)s”.") % {"name": owned.name})
    return redirect(owned.manage_url)


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def erase(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(_deleted(request), slug=slug)
    if request.method == "GET":
        return render(request, "hosting/erase.html", {"tournament": tournament})
    try:
        deletion.erase(tournament)
    except Refusal as refusal:
        return refused(request, refusal, DELETED)
    messages.success(request, gettext("Erased “%(name)s” for good.") % {"name": tournament.name})
    return redirect(DELETED)


def _owned(request: HttpRequest) -> QuerySet[Tournament]:
    if request.user.is_superuser:
        return Tournament.with_deleted.all()
    return Tournament.with_deleted.filter(staff__user=request.user.pk, staff__role=Role.OWNER)


def _deleted(request: HttpRequest) -> QuerySet[Tournament]:
    return _owned(request).exclude(deleted_at=None)
