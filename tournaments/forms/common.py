"""What forms of several subjects share."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from pairing.message import Refusal, _
from pairing.names import clean


class NameField(forms.CharField):
    """One line of plain text. One with nothing to see in it counts as empty."""

    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


class DeviceZoneField(forms.CharField):
    """The time zone that static/js/staff.js reads off the device, or else UTC."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> str:
        return value if value in time_zones() else "UTC"


def checked(form: forms.Form) -> dict[str, Any]:
    """The values of a form that is too small to be shown again with its errors, or else a refusal."""
    if not form.is_valid():
        problems = (
            f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
            for name, errors in form.errors.items()
        )
        raise Refusal(_("Nothing was changed. %(problems)s", problems=" ".join(problems)))
    return form.cleaned_data
