"""An entrant list on its way in. The preview carries the list itself, so the server keeps nothing."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.imports import ENCODINGS
from tournaments.lists.cells import DateOrder
from tournaments.lists.headings import Column
from tournaments.lists.matching import Answer
from tournaments.lists.sheet import MAX_BYTES

COLUMNS = {
    Column.IGNORED: _("Not used"),
    Column.NAME: _("Name, as written"),
    Column.GIVEN_THEN_SURNAME: _("Split: first name, then surname"),
    Column.SURNAME_THEN_GIVEN: _("Split: surname, then first name"),
    Column.SURNAME: _("Surname"),
    Column.GIVEN: _("First name"),
    Column.RATING: _("Rating"),
    Column.OTHER_RATING: _("Rating, for the unrated"),
    Column.TITLE: _("Title"),
    Column.FEDERATION: _("Federation"),
    Column.FIDE_ID: _("FIDE ID"),
    Column.CLUB: _("Club or school"),
    Column.SEX: _("Sex"),
    Column.BIRTH: _("Birth date (staff only)"),
    Column.CONTACT: _("Contact (staff only)"),
}


class ListForm(forms.Form):
    # The list comes as one of these three.
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(required=False, strip=False)
    carried = forms.CharField(required=False)

    pasted = forms.BooleanField(required=False)
    encoding = forms.ChoiceField(label=_("Encoding"), choices=ENCODINGS, required=False)
    sheet = forms.CharField(required=False, strip=False)
    dates = forms.ChoiceField(
        label=_("Birth dates such as 01/02/2014"),
        required=False,
        choices=[
            ("", _("Keep the year only")),
            (DateOrder.DAY_FIRST.value, _("Day first: 1 February")),
            (DateOrder.MONTH_FIRST.value, _("Month first: January 2")),
        ],
    )

    # What the last preview showed.
    shown_sheet = forms.CharField(required=False, strip=False)
    shown_encoding = forms.CharField(required=False)
    shown_columns = forms.CharField(required=False)
    stamp = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("file"):
            values["data"] = values["file"].read(MAX_BYTES + 1)
        elif values.get("text"):
            values.update(data=values["text"].encode(errors="replace"), pasted=True)
        else:
            try:
                values["data"] = urlsafe_b64decode(values.get("carried", ""))
            except (binascii.Error, ValueError):
                values["data"] = b""
        return values

    @property
    def packed(self) -> str:
        return urlsafe_b64encode(self.cleaned_data["data"]).decode()

    @property
    def same_sheet(self) -> bool:
        return bool(self.cleaned_data["sheet"] == self.cleaned_data["shown_sheet"])

    def columns(self, found: list[Column]) -> list[Column]:
        """As chosen in the preview. Choices made for another sheet or encoding do not count."""
        if not self.same_sheet or self.cleaned_data["encoding"] != self.cleaned_data["shown_encoding"]:
            return found
        chosen = (self.data.get(f"column-{position}") for position in range(len(found)))
        return [Column(new) if new in COLUMNS else old for old, new in zip(found, chosen, strict=True)]

    def as_shown(self, columns: list[Column]) -> bool:
        """Whether the list is read as it was in the last preview."""
        values = self.cleaned_data
        unchanged = values["encoding"] == values["shown_encoding"] and values["shown_columns"] == " ".join(
            columns
        )
        return bool(self.same_sheet and unchanged)

    def answer(self, line: int) -> Answer:
        """A name counts as an answer only if it differs from the one that was offered for editing."""
        if not self.same_sheet:
            return Answer()
        name = self.data.get(f"name-{line}", "").strip()
        return Answer(
            self.data.get(f"choice-{line}", ""), "" if name == self.data.get(f"was-{line}") else name
        )
