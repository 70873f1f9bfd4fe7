"""Several narrow columns in one table cell.

WeasyPrint's time goes by the cell, so neighbouring figures share one, of class "t", with tabs between them.
Each has to be narrower than the cell's `tab-size`.
"""

from collections.abc import Iterable, Sequence

from tournaments.snapshot import Person

FIGURE_SPACE = "\u2007"  # as wide as a digit
_DIGITS = "0123456789"


def aligned(column: Sequence[str]) -> list[str]:
    """Pad a column so that its units line up, whatever follows them: 9, 10½, 7.25, 12w1."""
    whole = [len(text) - len(text.lstrip(f"-−{_DIGITS}")) for text in column]
    widest = max(whole, default=0)
    return [FIGURE_SPACE * (widest - digits) + text for digits, text in zip(whole, column, strict=True)]


def tabbed(columns: Iterable[Sequence[str]]) -> list[str]:
    """One text for each row of these columns."""
    return ["\t".join(row) for row in zip(*map(aligned, columns), strict=True)]


def titled(person: Person) -> str:
    return f"{person.title} {person.name}" if person.title else person.name


def rating(person: Person) -> str:
    return str(person.rating or "")
