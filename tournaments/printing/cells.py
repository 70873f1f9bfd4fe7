"""Several narrow columns in one table cell.

WeasyPrint's time goes by the cell, so neighbouring figures share one, of class "t", with tabs between them.
Each has to be narrower than the cell's `tab-size`.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from tournaments.snapshot import Person

FIGURE_SPACE = "\u2007"  # as wide as a digit
_DIGITS = "0123456789-−–"  # with the signs and the dash for "none", which are about as wide
_GAP = 0.5  # between columns, in ems


class Figures(NamedTuple):
    """Columns that share a cell. Lengths are in whole pixels, as tab stops are."""

    heading: str
    rows: list[str]
    tab: int
    abreast: int

    @property
    def width(self) -> int:
        return self.tab * self.abreast

    def spread(self, spare: float) -> "Figures":
        """Take up spare width, while the columns still read as a row."""
        return self._replace(tab=self.tab + max(0, min(int(spare // self.abreast), self.tab // 2)))


def figures(columns: Sequence[tuple[str, Sequence[str]]], *, em: float, room: float) -> Figures | None:
    """Set headed columns in type of size `em`. Those that exceed `room` carry on underneath."""
    if not columns:
        return None
    padded = [aligned([heading, *column]) for heading, column in columns]
    tab = ceil(em * (_GAP + max(map(_ems, {text for column in padded for text in column}))))
    abreast = min(len(columns), max(1, int(room // tab)))
    heading, *rows = (
        "\n".join("\t".join(row[first : first + abreast]) for first in range(0, len(row), abreast))
        for row in zip(*padded, strict=True)
    )
    return Figures(heading, rows, tab, abreast)


def _ems(text: str) -> float:
    """At least the text's width in any of the sheets' fonts, of which DejaVu Sans is the widest."""
    return sum(1 if c in "MW¼½¾" else 0.82 if c.isupper() or c in "mw+−" else 0.64 for c in text)


def aligned(column: Sequence[str]) -> list[str]:
    """Pad a column so that its units line up, whatever follows them: 9, 10½, 7.25, 12w1. Words stay left."""
    whole = [len(text) - len(text.lstrip(_DIGITS)) for text in column]
    widest = max(whole, default=0)
    return [
        text if text[:1].isalpha() else FIGURE_SPACE * (widest - digits) + text
        for digits, text in zip(whole, column, strict=True)
    ]


def tabbed(columns: Iterable[Sequence[str]]) -> list[str]:
    """One text for each row of these columns."""
    return ["\t".join(row) for row in zip(*map(aligned, columns), strict=True)]


def titled(person: Person) -> str:
    return f"{person.title} {person.name}" if person.title else person.name


def rating(person: Person) -> str:
    return str(person.rating or "")
