"""The sizes of paper."""

from typing import NamedTuple


class Paper(NamedTuple):
    name: str  # as CSS and people call it
    width: float  # upright, in millimetres
    height: float


PAPERS = {
    "a4": Paper("A4", 210, 297),
    "letter": Paper("Letter", 215.9, 279.4),
    "a3": Paper("A3", 297, 420),
}
