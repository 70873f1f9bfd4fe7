"""Categories for prizes: by age group, sex, rating band and club."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from pairing.message import Refusal, _
from pairing.order import fold
from tournaments.models import Entrant
from tournaments.snapshot import Person

# Only these can be asked for. With any age allowed, two requests would give away a year of birth.
# `Person.age` is reached before the year of the event, and a senior's may be reached within it.
AGE_GROUPS = {
    **{f"u{limit}": range(limit) for limit in range(8, 21, 2)},
    **{f"s{least}": range(least - 1, 150) for least in (50, 65)},
}
UNRATED = "unrated"

Choices = list[tuple[str, str]]


class Category(NamedTuple):
    """Each field is as it stands in an address, and blank where it leaves nobody out."""

    age: str = ""
    sex: str = ""
    rating: str = ""  # "1600-1799" or "unrated"
    club: str = ""

    def members(self, people: Sequence[Person]) -> Sequence[Person]:
        if self.age:
            if self.age not in AGE_GROUPS:
                raise Refusal(_("The age groups are %(groups)s.", groups=", ".join(AGE_GROUPS)))
            people = [p for p in people if p.age is not None and p.age in AGE_GROUPS[self.age]]
        if self.sex:
            if self.sex not in Entrant.Sex.values:
                raise Refusal(_("The sex is w or m."))
            people = [person for person in people if person.sex == self.sex]
        if self.rating:
            band = _band(self.rating)
            people = [person for person in people if person.rating in band]
        if self.club:
            people = [person for person in people if fold(person.club) == fold(self.club)]
        return people

    @property
    def name(self) -> str:
        parts = (
            self.age and _age_name(self.age),
            self.sex and str(Entrant.Sex(self.sex).label),
            self.rating and _band_name(self.rating),
            self.club,
        )
        return " · ".join(filter(None, parts))


class Filter(NamedTuple):
    key: str
    label: str
    choices: Choices
    chosen: str


def filters(people: Sequence[Person], chosen: Category) -> list[Filter]:
    """The categories that somebody in this field is in, and those already chosen."""
    ages = {person.age for person in people if person.age is not None}
    groups = [key for key, span in AGE_GROUPS.items() if key == chosen.age or any(a in span for a in ages)]
    sexes = {person.sex for person in people} | {chosen.sex}
    bands = dict.fromkeys(filter(None, [*_bands({person.rating for person in people}), chosen.rating]))
    clubs = {fold(club): club for club in (*(person.club for person in people), chosen.club) if club}
    choices = (
        (gettext("Age group"), [(key, _age_name(key)) for key in groups]),
        (gettext("Sex"), [(sex.value, str(sex.label)) for sex in Entrant.Sex if sex in sexes]),
        (gettext("Rating"), [(band, _band_name(band)) for band in bands]),
        (gettext("Club"), [(clubs[key], clubs[key]) for key in sorted(clubs)]),
    )
    return [
        Filter(key, label, options, value)
        for key, (label, options), value in zip(Category._fields, choices, chosen, strict=True)
        if options
    ]


def _age_name(key: str) -> str:
    name = gettext("Under %(age)s") if key[0] == "u" else gettext("%(age)s and over")
    return name % {"age": key[1:]}


def _bands(ratings: set[int]) -> list[str]:
    """Everyone under each hundred, then bands of two hundred."""
    if not (rated := ratings - {0}):
        return []
    ceilings = range(max(rated) // 100 * 100, min(rated), -100)
    floors = sorted({rating // 200 * 200 for rating in rated} - {0}, reverse=True)
    return [
        *(f"1-{ceiling - 1}" for ceiling in ceilings),
        *(f"{floor}-{floor + 199}" for floor in floors),
        *([UNRATED] if 0 in ratings else []),
    ]


def _band(text: str) -> range:
    if text == UNRATED:
        return range(1)
    if not (limits := re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})", text)):
        raise Refusal(_("A rating band is written like 1600-1799, or as “unrated”."))
    return range(int(limits[1]), int(limits[2]) + 1)


def _band_name(text: str) -> str:
    band = _band(text)
    if band.stop == 1:
        return gettext("Unrated")
    if band.start == 0:
        return gettext("Under %(rating)s or unrated") % {"rating": band.stop}
    if band.start == 1:
        return gettext("Rated under %(rating)s") % {"rating": band.stop}
    return gettext("Rated %(low)s to %(high)s") % {"low": band.start, "high": band.stop - 1}
