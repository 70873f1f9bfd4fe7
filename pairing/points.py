"""Writing points, which are kept in tenths, and places."""

from pairing.event import POINT


def decimal(points: int) -> str:
    """For programs: 4.5, 4."""
    return f"{points / POINT:.1f}".removesuffix(".0")


def with_halves(points: int) -> str:
    """For people: 4½, ½, 4."""
    text = decimal(points)
    if not text.endswith(".5"):
        return text
    whole = text.removesuffix(".5")
    return (whole.removesuffix("0") if abs(points) < POINT else whole) + "½"


def shared_place(first: int, last: int) -> str:
    """5, or 5–8 for four who are level."""
    return str(first) if first == last else f"{first}–{last}"
