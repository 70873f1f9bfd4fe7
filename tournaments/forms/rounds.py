"""What the pages of a round post."""

from typing import NamedTuple

from django import forms

from tournaments.results import Result
from tournaments.seating import Move


class Entry(NamedTuple):
    match_id: int
    seen: str  # the result that the page showed
    result: Result


class ResultForm(forms.Form):
    """All is in one value, "match:seen:new", so that each button of a plain form can carry it."""

    entry = forms.RegexField(r"\A[0-9]{1,18}:..:..\Z")
    confirmed = forms.BooleanField(required=False)

    def clean_entry(self) -> Entry:
        match_id, seen, result = self.cleaned_data["entry"].split(":", 2)
        if result not in Result.values:
            raise forms.ValidationError("unknown result")
        return Entry(int(match_id), seen, Result(result))


class _Ids(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return value.isdecimal()


class MoveForm(forms.Form):
    move = forms.TypedChoiceField(choices=[(move.value, move.name) for move in Move], coerce=Move)
    who = _Ids(coerce=int, required=False)
    layout = forms.CharField()
    confirmed = forms.BooleanField(required=False)
