"""Making a tournament: a new one, or a copy."""

from django import forms
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_PLAYERS, MAX_ROUNDS
from tournaments.actions.copy import Whom
from tournaments.actions.tournaments import colour_by_lot
from tournaments.formats.swiss import suggested_rounds
from tournaments.forms.common import DeviceZoneField, NameField
from tournaments.models import Tournament

Format = Tournament.Format


class SizeForm(forms.Form):
    """The part of a new tournament that decides what each format costs."""

    entrants = forms.IntegerField(
        label=_("About how many entrants?"), min_value=2, max_value=MAX_PLAYERS, required=False
    )
    format = forms.ChoiceField(choices=Format.choices, initial=Format.SWISS)
    swiss_rounds = forms.IntegerField(
        label=_("Rounds, for a Swiss"), min_value=1, max_value=MAX_ROUNDS, required=False
    )

    def tournament(self) -> Tournament:
        """As far as the valid answers describe it."""
        answers, tournament = getattr(self, "cleaned_data", {}), Tournament()
        tournament.format = answers.get("format", tournament.format)
        if entrants := answers.get("entrants"):
            tournament.swiss_rounds = suggested_rounds(entrants)
        tournament.swiss_rounds = answers.get("swiss_rounds") or tournament.swiss_rounds
        return tournament


class NewTournamentForm(SizeForm):
    name = NameField(label=_("Name"), max_length=120, widget=forms.TextInput({"autofocus": True}))
    time_zone = DeviceZoneField()

    def tournament(self) -> Tournament:
        tournament, answers = super().tournament(), getattr(self, "cleaned_data", {})
        tournament.name = answers.get("name", "")
        tournament.initial_colour = colour_by_lot()
        tournament.time_zone = answers.get("time_zone", tournament.time_zone)
        return tournament


class CopyForm(forms.Form):
    name = NameField(label=_("Name of the new tournament"), max_length=120)
    whom = forms.ChoiceField(
        label=_("Entrants"),
        widget=forms.RadioSelect,
        initial=Whom.EVERYONE.value,
        choices=[
            (Whom.EVERYONE.value, _("Everyone")),
            (Whom.REMAINING.value, _("Those who did not withdraw")),
            (Whom.NOBODY.value, _("Nobody: the settings only")),
        ],
    )
