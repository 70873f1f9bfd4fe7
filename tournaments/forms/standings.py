"""Settling a tie by a play-off or a lot."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_PLAYERS
from tournaments.standings.ties import Tie


class TieForm(forms.Form):
    how = forms.ChoiceField(
        label=_("Decided by"),
        choices={"playoff": _("A play-off"), "lot": _("Lots drawn in the hall")},
        widget=forms.RadioSelect(attrs={"class": "form-check-input"}),
    )

    def __init__(self, tie: Tie, by_lot: bool, data: QueryDict | None) -> None:
        super().__init__(data, initial={"how": "lot" if by_lot else "playoff"})
        self.tie = tie
        for person, place in tie.places:
            self.fields[f"place{person.id}"] = forms.IntegerField(
                label=person.name,
                min_value=tie.first,
                max_value=tie.last,
                required=False,
                initial=place if tie.is_settled else None,
                widget=forms.NumberInput(attrs={"class": "form-control"}),
            )

    @property
    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "how"]

    @property
    def order(self) -> dict[int, int]:
        """Those left blank share what remains."""
        return {id: self.cleaned_data[f"place{id}"] or MAX_PLAYERS + 1 for id in self.tie.ids}
