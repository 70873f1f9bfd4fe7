"""The three ways to get an account: as the site's owner, by invitation, or by open sign-up."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from pairing.message import Refusal
from tournaments.accounts import first_owner_path
from tournaments.actions.accounts import make_first_owner, set_organiser
from tournaments.actions.staff import accept
from tournaments.forms.accounts import NewAccountForm
from tournaments.models import Invitation


@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, first_owner_path() or ""):
        return _closed(request)
    intro = gettext("Create the account that owns this site. It can run tournaments and invite others.")
    return _new_account(
        request, make_first_owner, "/manage/", title=gettext("Welcome to Roundwise"), intro=intro
    )


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.open.select_related("tournament").filter(token=token).first()
    if invitation is None:
        return _closed(request)
    if tournament := invitation.tournament:
        destination, title = tournament.manage_url, tournament.name
        intro = gettext("You are invited to join the staff. Your role: %(role)s.")
        intro %= {"role": invitation.get_role_display()}
    else:
        destination, title = "/manage/", gettext("Welcome to Roundwise")
        intro = gettext("You are invited to run your own tournaments on this site.")
    if not isinstance(request.user, User):
        return _new_account(
            request,
            lambda user: accept(invitation, user),
            destination,
            title=title,
            intro=intro,
            invited=True,
        )
    if request.method != "POST":
        return render(request, "accounts/join.html", {"title": title, "intro": intro})
    try:
        accept(invitation, request.user)
    except Refusal:
        return _closed(request)
    return redirect(destination)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    def make_organiser(user: User) -> None:
        set_organiser(user.pk, True)

    if not settings.OPEN_SIGNUP:
        raise Http404
    intro = gettext("You need an account only to run tournaments. Players need none.")
    return _new_account(request, make_organiser, "/manage/", title=gettext("Sign up"), intro=intro)


def _new_account(
    request: HttpRequest, grant: Callable[[User], None], destination: str, **context: object
) -> HttpResponse:
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/join.html", {"form": form, **context})
    user = form.save(commit=False)  # hashing is slow, so it comes before the database is locked
    try:
        with transaction.atomic():
            if User.objects.filter(username__iexact=user.username).exists():
                return redirect(settings.LOGIN_URL)  # a double click has just made it
            user.save()
            grant(user)
    except Refusal:
        return _closed(request)
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect(destination)


def _closed(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/closed.html", status=404)
