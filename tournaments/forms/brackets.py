"""The forms of a bracket's desk and of a play-off."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing import message, names
from pairing.elimination.slots import MAX_ENTRANTS, Seating, Variant
from pairing.message import Refusal
from tournaments.brackets.scene import Scene
from tournaments.forms.common import NameField, checked
from tournaments.models import Entrant, Tournament
from tournaments.models.bracket import MAX_TABLES

BEST_OF = (1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 25, 35)


class PlanForm(forms.Form):
    variant = forms.ChoiceField(choices=[(variant.value, variant.value) for variant in Variant])
    seating = forms.ChoiceField(
        label=_("Seating"),
        choices=[
            (Seating.SEED.value, _("By seed: the best meet last")),
            (Seating.ORDER.value, _("In order, from top to bottom")),
        ],
    )
    reset = forms.BooleanField(
        label=_("Play a second grand final if the unbeaten finalist loses"), required=False
    )
    third_place = forms.BooleanField(label=_("Play a match for third place"), required=False)
    tables = forms.IntegerField(
        label=_("Tables"),
        help_text=_("Leave it empty if there are enough."),
        required=False,
        min_value=1,
        max_value=MAX_TABLES,
    )
    closed_tables = forms.CharField(
        label=_("Closed tables"),
        help_text=_("Such as 3, 7. No match is called there."),
        required=False,
        max_length=200,
    )

    def __init__(self, scene: Scene, data: Any = None) -> None:
        self.plan = plan = scene.play.plan
        initial = {name: getattr(plan, name) for name in self.base_fields}
        initial |= {"tables": plan.tables or None, "closed_tables": ", ".join(map(str, plan.closed_tables))}
        super().__init__(data, initial=initial)
        del self.fields["third_place" if scene.bracket.rules.double else "reset"]
        for name in ("variant", "seating") if scene.play.seeds else ("closed_tables",):
            del self.fields[name]
        self.rounds = [round.key for round in scene.bracket.rounds]
        for round in scene.bracket.rounds:
            games = scene.play.best_of(round.matches[0])
            self.fields[round.key] = forms.TypedChoiceField(
                label=round.name.render(gettext),
                choices=[
                    (n, gettext("Best of %(games)s") % {"games": n} if n > 1 else gettext("One game"))
                    for n in sorted({*BEST_OF, games})
                ],
                coerce=int,
                initial=games,
                widget=forms.Select({"class": "form-select"}),
                required=False,
            )

    @property
    def options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("variant", *self.rounds)]

    @property
    def lengths(self) -> list[forms.BoundField]:
        return [self[key] for key in self.rounds]

    def clean_tables(self) -> int:
        return int(self.cleaned_data["tables"] or 0)

    def clean_closed_tables(self) -> list[int]:
        typed = re.findall(r"[^\s,;]+", self.cleaned_data["closed_tables"])
        if not all(word.isdecimal() and 1 <= int(word) <= MAX_TABLES for word in typed):
            raise forms.ValidationError(gettext("Type table numbers with commas between them."))
        return sorted(set(map(int, typed)))

    def values(self) -> dict[str, object]:
        """Columns of the `Plan`."""
        values = dict(checked(self))
        best_of = self.plan.best_of | {key: games for key in self.rounds if (games := values.pop(key))}
        return {**values, "best_of": {key: games for key, games in best_of.items() if games > 1}}


class LotForm(forms.Form):
    lot = forms.IntegerField(label=_("Lot number"), min_value=0, max_value=10**9)
    protected = forms.IntegerField(
        label=_("Top seeds by rating"), min_value=0, max_value=MAX_ENTRANTS, required=False
    )


class MoveForm(forms.Form):
    entrant = forms.IntegerField(label=_("Entrant"))
    seed = forms.IntegerField(label=_("Seed"), min_value=1, max_value=MAX_ENTRANTS)


class TableForm(forms.Form):
    table = forms.IntegerField(label=_("Table"), required=False)


class NewcomerForm(forms.Form):
    """Someone who is not in the bracket: on the entrant list already, or new."""

    name = NameField(label=_("Name"), max_length=100)
    rating = forms.IntegerField(label=_("Rating"), min_value=0, max_value=9999, required=False)
    target = forms.IntegerField(label=_("Place"), min_value=0, max_value=2**62)

    def entrant(self, tournament: Tournament) -> Entrant:
        values = checked(self)
        name = values["name"]
        alike = [
            e for e in tournament.entrants.order_by("id") if names.likeness(e.name) == names.likeness(name)
        ]
        if not alike:
            return Entrant(name=name, rating=values["rating"] or 0)
        seeded = set(tournament.seeds.values_list("entrant_id", flat=True))
        waiting = [entrant for entrant in alike if entrant.pk not in seeded]
        if not waiting:
            raise Refusal(
                message._(
                    "%(name)s is in the bracket already. Add an initial to tell two people apart.",
                    name=alike[0].name,
                )
            )
        return next((entrant for entrant in waiting if entrant.name == name), waiting[0])


class PlayoffForm(forms.Form):
    groups = forms.MultipleChoiceField(label=_("Groups"), widget=forms.CheckboxSelectMultiple)
    count = forms.IntegerField(
        label=_("Qualifiers from each group"), min_value=1, max_value=MAX_ENTRANTS, initial=4
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(each.value, each.label) for each in (Tournament.Format.SINGLE, Tournament.Format.DOUBLE)],
    )
    name = NameField(label=_("Name of the play-off"), max_length=120)

    def __init__(self, tournament: Tournament, others: Sequence[Tournament], data: Any = None) -> None:
        name = gettext("%(name)s play-off") % {"name": tournament.name[:100]}
        super().__init__(data, initial={"groups": [tournament.slug], "name": name})
        self.candidates = {group.slug: group for group in (tournament, *others)}
        groups = self.fields["groups"]
        assert isinstance(groups, forms.MultipleChoiceField)
        groups.choices = [(slug, group.name) for slug, group in self.candidates.items()]

    def clean_groups(self) -> list[Tournament]:
        chosen = (self.candidates[slug] for slug in set(self.cleaned_data["groups"]))
        return sorted(chosen, key=lambda group: (group.name, group.pk))
