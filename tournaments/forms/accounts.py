from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from tournaments.models import Role

_PASSWORD_HELP = _("At least 8 characters, and not one that is easy to guess.")


class LoginForm(auth.AuthenticationForm):
    def clean_username(self) -> str:
        """No two accounts differ by letter case alone, so the case need not be remembered."""
        typed: str = self.cleaned_data["username"]
        found = User.objects.filter(username__iexact=typed).values_list("username", flat=True)
        return found[0] if len(found) == 1 else typed


class NewAccountForm(auth.UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word. The log shows it beside your changes.")
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].help_text = ""


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["old_password"].widget.attrs["autofocus"]


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Invite"),
        coerce=lambda value: Role(int(value)),
        choices=[
            (Role.HELPER.value, _("Helpers: enter results")),
            (Role.ARBITER.value, _("An arbiter: runs the event")),
        ],
    )
    lasts = forms.TypedChoiceField(
        label=_("The link works for"),
        coerce=lambda hours: timedelta(hours=int(hours)),
        choices=[(1, _("an hour")), (24, _("a day")), (24 * 7, _("a week"))],
        initial=24,
    )


class RoleForm(forms.Form):
    member = forms.IntegerField()
    role = forms.TypedChoiceField(
        choices=Role.choices, coerce=lambda value: Role(int(value)), required=False, empty_value=None
    )
