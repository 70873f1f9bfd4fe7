"""The entrants in pairing order, as staff or as the public may see them."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from pairing.order import strength
from tournaments.models import Tournament

ADULT_AGE = 18


class Person(NamedTuple):
    id: int
    number: int  # the pairing number now; it moves when someone enters late
    name: str
    rating: int
    title: str
    federation: str
    fide_id: str
    club: str
    sex: str
    birth: str  # blank in public
    present: bool
    withdrawn_from: int | None
    fixed_table: int | None
    playoff: Sequence[int] | None
    virtual_points: Sequence[int]
    adjustments: Sequence[Sequence[int]]
    # Reached by the end of the year before the event, as age groups count it: under 12 is `age < 12`.
    # It is here to form categories, and is never shown.
    age: int | None

    def withdrawn_in(self, round_number: int) -> bool:
        return self.withdrawn_from is not None and self.withdrawn_from <= round_number


def read_people(tournament: Tournament, *, staff: bool, numbered_only: bool) -> list[Person]:
    rows = tournament.entrants.order_by("number", "id").values_list(*Person._fields[:-1])
    year = (tournament.start_date or tournament.created_at).year
    people = [Person._make((*row, None)) for row in rows]
    ordered = [person for person in people if person.number]
    if not (numbered_only and ordered):
        ordered = _slot_in([person for person in people if not person.number], ordered)

    def finished(number: int, person: Person) -> Person:
        age = year - 1 - int(born) if (born := person.birth[:4]).isdecimal() and int(born) else None
        if staff:
            return person._replace(number=number, age=age)
        if tournament.short_names and (age is None or age < ADULT_AGE):
            # A FIDE ID would lead straight back to the full name.
            person = person._replace(name=shortened(person.name), fide_id="")
        return person._replace(number=number, age=age, birth="")

    return [finished(number, person) for number, person in enumerate(ordered, 1)]


def _slot_in(newcomers: list[Person], numbered: list[Person]) -> list[Person]:
    """Put each newcomer below as many as are stronger, leaving the fixed order alone (C.04.2 art. 2.4)."""

    def key(person: Person) -> tuple[int, int, tuple[str, str, str]]:
        return strength(person.rating, person.title, person.name)

    if not newcomers:
        return numbered
    strengths = sorted(map(key, numbered))
    ordered = list(numbered)
    for earlier, person in enumerate(sorted(newcomers, key=key)):
        ordered.insert(bisect(strengths, key(person)) + earlier, person)
    return ordered


def shortened(name: str) -> str:
    """ "Berg, Anna" and "Anna Berg" both become "Anna B."."""
    surname, comma, given = name.partition(",")
    if not (comma and given.strip()):
        given, _, surname = surname.strip().partition(" ")
    surname = surname.strip()
    return f"{given.split()[0]} {surname[0]}." if surname and given.strip() else given.strip()
