"""Logging in, and changing or resetting a password."""

from typing import Any

from axes.utils import reset as unlock
from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from tournaments.accounts import first_owner_path, throttled_as
from tournaments.forms.accounts import ChangePasswordForm, LoginForm, NewPasswordForm


class LogIn(auth.LoginView):
    template_name = "accounts/login.html"
    authentication_form = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        site = {"open_signup": settings.OPEN_SIGNUP, "has_owner": first_owner_path() is None}
        return super().get_context_data(**kwargs) | site


class Account(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/account.html"
    form_class = ChangePasswordForm
    success_url = "/account/"
    success_message = _("Your password has been changed.")


class ResetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    template_name = "accounts/reset.html"
    form_class = NewPasswordForm
    success_url = "/login/"
    success_message = _("Your password has been set. Log in with it.")

    def form_valid(self, form: Any) -> HttpResponse:
        unlock(username=throttled_as(form.user.get_username()))
        return super().form_valid(form)
