"""A tournament's settings, and who can see it."""

from contextlib import suppress
from copy import copy
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_ROUNDS, POINT, Scoring
from pairing.message import Refusal
from pairing.names import clean
from pairing.points import decimal
from pairing.swiss.acceleration import baku
from tournaments.formats import format_of
from tournaments.forms.common import NameField, time_zones
from tournaments.models import Tournament
from tournaments.models.tournament import stored_points


class SharingForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Tournament
        fields = ["visibility", "short_names"]
        widgets = {"visibility": forms.RadioSelect}
        help_texts = {"short_names": _("“Anna B.”, for everyone who is not known to be an adult.")}


_POINTS = {
    "win": _("Points for a win"),
    "draw": _("Points for a draw"),
    "loss": _("Points for a loss"),
    "pairing_bye": _("Points for the bye"),
}
_EVENT = ["name", "city", "federation", "start_date", "end_date", "time_control", "time_zone", "paper"]
_EVENT += ["chief_arbiter", "deputy_arbiters"]
_PAIRING = ["format", "swiss_rounds", "preset", "initial_colour", "acceleration", "cycles", "numbering"]
_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    """Only what the user changed is saved, so that two people can edit different settings at once."""

    time_zone = forms.ChoiceField(label=_("Time zone"), choices=lambda: [(z, z) for z in time_zones()])
    cycles = forms.TypedChoiceField(
        label=_("Games against each opponent"), coerce=int, choices=[(1, _("One")), (2, _("Two"))]
    )

    class Meta:
        model = Tournament
        fields = [*_EVENT, *_PAIRING]
        field_classes = dict.fromkeys(
            ["name", "city", "federation", "time_control", "chief_arbiter"], NameField
        )
        widgets = {"start_date": _DAY, "end_date": _DAY, "deputy_arbiters": forms.Textarea({"rows": 2})}
        help_texts = {
            "initial_colour": _("Drawn by lot when the tournament was created."),
            "deputy_arbiters": _("One to a line."),
            "federation": _("Three letters, such as FRA."),
        }

    def __init__(self, data: Any, tournament: Tournament, round_count: int) -> None:
        super().__init__(data, instance=copy(tournament))
        self.tournament, format = tournament, format_of(tournament)
        self.locked = format.has_started(tournament)
        counted = ["swiss_rounds"] if format.pairs_freely else []
        self.pairing = ["format", *counted, *(name for name in format.settings if name in self.fields)]
        for name in self.fields.keys() - {*_EVENT, *self.pairing}:
            del self.fields[name]
        if "points" in format.settings:
            self._add_points()
        if "acceleration" in self.fields and tournament.acceleration != Tournament.Acceleration.IMPORTED:
            self.fields["acceleration"].choices = Tournament.Acceleration.choices[:-1]  # type: ignore[attr-defined]
        if "cycles" in self.fields and tournament.cycles > 2:
            self.fields["cycles"].choices += [(tournament.cycles, tournament.cycles)]  # type: ignore[attr-defined]
        self.starts = [f"start_{number}" for number in range(1, min(round_count, MAX_ROUNDS) + 1)]
        for number, name in enumerate(self.starts, 1):
            self._add_start(name, number)
        for name in ("start_date", "end_date", *self.starts):
            self.fields[name].validators.append(_whole_year)
        for name, field in self.fields.items():
            field.disabled = self.locked and name in self.pairing and name not in counted
            field.show_hidden_initial = not field.disabled
            if field.disabled:  # an imported event may hold values that this form would not take
                field.validators = []

    def _add_points(self) -> None:
        for name, label in _POINTS.items():
            if name != "pairing_bye" or format_of(self.tournament).bye_scores:
                initial = Decimal(decimal(getattr(self.tournament.scoring, name)))
                self.fields[name] = forms.DecimalField(
                    label=label, min_value=0, max_value=10, decimal_places=1, initial=initial
                )
                self.pairing.append(name)

    def _add_start(self, name: str, number: int) -> None:
        self.fields[name] = field = forms.DateTimeField(
            label=_("Round %(round)s") % {"round": number},
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        )
        with suppress(ValueError):
            field.initial = datetime.fromisoformat(self.tournament.scheduled(number))

    def groups(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in names] for names in (self.pairing, _EVENT, self.starts)]

    def clean_deputy_arbiters(self) -> str:
        return "\n".join(filter(None, map(clean, self.cleaned_data["deputy_arbiters"].splitlines())))

    def clean_federation(self) -> str:
        return str(self.cleaned_data["federation"]).upper()

    def clean(self) -> None:
        super().clean()
        first, last = self.cleaned_data.get("start_date"), self.cleaned_data.get("end_date")
        if first and last and last < first:
            self.add_error("end_date", _("The last day is before the first."))
        if self.errors or self.locked:
            return
        scoring = self._scoring()
        if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
            self.add_error("win", _("A win has to be worth more than a loss, with a draw in between."))
        elif self.cleaned_data.get("acceleration") == Tournament.Acceleration.BAKU:
            try:
                baku(0, 1, scoring)
            except Refusal as refusal:
                self.add_error("acceleration", refusal.message.render(gettext))

    def _scoring(self) -> Scoring:
        scoring = self.tournament.scoring
        points = {name: int(self.cleaned_data[name] * POINT) for name in _POINTS if name in self.changed_data}
        if "win" in points and scoring.pairing_bye == scoring.win:
            points.setdefault("pairing_bye", points["win"])  # the bye stays worth a win
        return scoring._replace(**points)

    def changes(self) -> dict[str, object]:
        changed = set(self.changed_data)
        values = {name: self.cleaned_data[name] for name in changed.intersection(self.Meta.fields)}
        if changed & _POINTS.keys():
            values["points"] = stored_points(self._scoring())
        if changed.intersection(self.starts):
            values["schedule"] = [
                _written(self.cleaned_data[name]) if name in changed else self.tournament.scheduled(number)
                for number, name in enumerate(self.starts, 1)
            ]
        return values


def _whole_year(day: date) -> None:
    """A browser's date field takes a typed "27" for the year 27, which no backup or report can hold."""
    if not 1000 <= day.year <= 9000:
        raise forms.ValidationError(gettext("Check the year: it needs all four digits."))


def _written(start: datetime | None) -> str:
    return f"{start.date()} {start:%H:%M}".removesuffix(" 00:00") if start else ""
