"""Forms about one entrant."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_ROUNDS, POINT, Outcome
from pairing.message import Refusal
from pairing.names import clean
from pairing.order import TITLES
from tournaments.actions.entrants import Arrival
from tournaments.lists import cells
from tournaments.models import Absence, Entrant


class DetailField(forms.CharField):
    """Takes whatever an imported list may hold in that column."""

    def __init__(self, detail: str, *, attrs: dict[str, str] | None = None, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", **(attrs or {})})
        super().__init__(required=False, widget=widget, **options)
        self.read = cells.READERS[detail]

    def clean(self, value: Any) -> Any:
        text = super().clean(clean(value or ""))
        try:
            return self.read(text)
        except cells.AmbiguousDate:
            raise forms.ValidationError(gettext("Write the year first: 2014-03-31.")) from None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message.render(gettext)) from None


class EntrantForm(forms.Form):
    name = DetailField("name", label=_("Name"), attrs={"dir": "auto", "spellcheck": "false", "required": ""})
    rating = DetailField("rating", label=_("Rating"), attrs={"inputmode": "numeric"})
    club = DetailField("club", label=_("Club or school"), attrs={"dir": "auto"})
    title = forms.ChoiceField(label=_("Title"), required=False, choices=[(t, t) for t in ("", *TITLES)])
    federation = DetailField("federation", label=_("Federation"))
    fide_id = DetailField("fide_id", label=_("FIDE ID"), attrs={"inputmode": "numeric"})
    sex = forms.ChoiceField(label=_("Sex"), required=False, choices=[("", ""), *Entrant.Sex.choices])
    birth = DetailField(
        "birth", label=_("Birth date or year"), attrs={"placeholder": "YYYY-MM-DD"}, help_text=_("Staff only")
    )
    contact = DetailField("contact", label=_("Contact"), help_text=_("Staff only"))
    fixed_table = forms.IntegerField(
        label=_("Fixed table"),
        required=False,
        min_value=1,
        max_value=9999,
        help_text=_("From the next pairing"),
    )
    namesake = forms.BooleanField(label=_("This is someone else with the very same name"), required=False)

    def __init__(self, *arguments: Any, tables: bool, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.shares_name = bool(self.data.get("namesake"))  # whether to offer `namesake`
        if not tables:
            del self.fields["fixed_table"]

    def details(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("namesake", "seen")]

    def values(self) -> dict[str, Any]:
        return {field.name: self.cleaned_data[field.name] for field in self.details()}


class EditForm(EntrantForm):
    seen = forms.JSONField(widget=forms.HiddenInput)  # the values that the form began with

    def __init__(self, *arguments: Any, entrant: Entrant, **options: Any) -> None:
        super().__init__(*arguments, auto_id=f"%s-{entrant.pk}", **options)
        stored = {field.name: getattr(entrant, field.name) for field in self.details()}
        shown = {"rating": entrant.rating or "", "birth": entrant.birth.replace("/", "-")}
        self.initial = stored | shown | {"seen": stored}

    def clean_seen(self) -> dict[str, Any]:
        if not isinstance(seen := self.cleaned_data["seen"], dict):
            raise forms.ValidationError(gettext("Reload the page and try again."))
        return seen


class ArrivalForm(forms.Form):
    present = forms.BooleanField(label=_("Checked in"), required=False)
    missed = forms.ChoiceField(
        label=_("For each round missed"),
        required=False,
        choices=[(Outcome.ZERO_BYE.value, _("No points")), (Outcome.HALF_BYE.value, _("A half-point bye"))],
    )

    def arrival(self) -> Arrival:
        if not self.is_valid():
            return Arrival()
        return Arrival(self.cleaned_data["present"], Outcome(self.cleaned_data["missed"] or Outcome.ZERO_BYE))


def _round_field(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, **options)


class ByeForm(forms.Form):
    round = _round_field()
    outcome = forms.ChoiceField(choices=Absence.KINDS, required=False)  # none cancels it


class WithdrawalForm(forms.Form):
    round = _round_field(required=False)


class PointsForm(forms.Form):
    round = _round_field()
    points = forms.DecimalField(decimal_places=1, min_value=Decimal(-99), max_value=Decimal(99))

    @property
    def tenths(self) -> int:
        return int(self.cleaned_data["points"] * POINT)


class BarForm(forms.Form):
    """Two entrants, or the members of a club."""

    first = forms.IntegerField(required=False)
    second = forms.IntegerField(required=False)
    club = forms.CharField(required=False)
    first_round = _round_field(required=False)
    last_round = _round_field(required=False)
