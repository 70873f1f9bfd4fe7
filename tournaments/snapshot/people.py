"""The entrants in pairing order, as staff or as the public may see them."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pairing.order import fold, strength
from tournaments.models import Tournament

ADULT_AGE = 18
MOST_LETTERS = 3  # of a child's surname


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


def read_people(
    tournament: Tournament, *, staff: bool, numbered_only: bool, by_strength: bool = False
) -> list[Person]:
    rows = tournament.entrants.order_by("number", "id").values_list(*Person._fields[:-1])
    year = (tournament.start_date or tournament.created_at).year
    people = [Person._make((*row, None)) for row in rows]
    if by_strength:
        people = sorted(person._replace(number=0) for person in people)
    ordered = [person for person in people if person.number]
    if not (numbered_only and ordered):
        ordered = _slot_in([person for person in people if not person.number], ordered)

    def finished(number: int, person: Person) -> Person:
        age = year - 1 - int(born) if (born := person.birth[:4]).isdecimal() and int(born) else None
        return person._replace(number=number, age=age, birth=person.birth if staff else "")

    people = [finished(number, person) for number, person in enumerate(ordered, 1)]
    if staff or not tournament.short_names:
        return people
    short = short_names({p.id: p.name for p in people if p.age is None or p.age < ADULT_AGE})
    # A FIDE ID would lead straight back to the full name.
    return [p._replace(name=short[p.id], fide_id="") if p.id in short else p for p in people]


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


def short_names(names: Mapping[int, str]) -> dict[int, str]:
    """By entrant id. "Berg, Anna" and "Anna Berg" become "Anna B.", and no two come out alike.

    Namesakes get up to three letters of the surname, never all of it, and else a number in order of entry.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    for id in sorted(names):
        groups[fold(_shortened(names[id], 1))].append(id)
    short = {}
    for ids in groups.values():
        for letters in range(1, MOST_LETTERS + 1):
            tried = {id: _shortened(names[id], letters) for id in ids}
            if len(set(map(fold, tried.values()))) == len(ids):
                break
        else:
            tried = {id: f"{_shortened(names[id], 1)} ({count})" for count, id in enumerate(ids, 1)}
        short.update(tried)
    return short


def _shortened(name: str, letters: int) -> str:
    surname, comma, given = name.partition(",")
    if not (comma and given.strip()):
        given, _, surname = surname.strip().partition(" ")
    surname = "".join(filter(str.isalnum, surname))
    if not (surname and given.strip()):
        return given.strip()
    return f"{given.split()[0]} {surname[: min(letters, len(surname) - 1) or 1]}."
