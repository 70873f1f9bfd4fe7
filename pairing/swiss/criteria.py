"""The quality criteria C6 to C21 (C.04.3 art. 2.4), each stated once.

A criterion gives a mark to each player or pair that offends it. Its value for a candidate is the list of
those marks, highest first. Lower is better and the first difference decides, so a criterion that only
counts offenders marks each with 1. C1 to C3 are in `field`, C4 and C5 in `completion`.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pairing.event import Event
from pairing.message import Message, _
from pairing.swiss.colours import denied
from pairing.swiss.history import Float, PlayerState, Strength


class Subject(Enum):
    """Whom a criterion looks at."""

    FLOATER = auto()  # a player whom the bracket leaves unpaired
    NEXT_FLOATER = auto()  # a player whom the next bracket, at its best, leaves unpaired
    BYE = auto()  # the bracket's only floater, if that player has to take the bye
    DENIED = auto()  # a paired player who does not get the colour that they prefer
    UPFLOATER = auto()  # the opponent of a moved-down player


# A mark is given from the player and a score gap: how far a floater stands above the bracket's residents,
# or an upfloater below their opponent. None means no offence.
Mark = Callable[[PlayerState, int], int | None]


class Candidate(NamedTuple):
    """One way to pair a bracket."""

    score: int  # of the residents
    pairs: Sequence[tuple[PlayerState, PlayerState]]  # the higher-ranked player first
    floaters: Sequence[PlayerState]
    next_floaters: Sequence[PlayerState] = ()
    takes_bye: bool = False  # the bye has to go to one of the floaters


class Criterion(NamedTuple):
    name: str
    article: str
    aim: Message
    subject: Subject
    mark: Mark

    def offenders(self, event: Event, candidate: Candidate) -> list[tuple[PlayerState, int]]:
        """The players who count against a candidate, each with their mark."""
        marked = [(p, self.mark(p, gap)) for p, gap in _subjects(self.subject, event, candidate)]
        return [(player, mark) for player, mark in marked if mark is not None]

    def measure(self, event: Event, candidate: Candidate) -> list[int]:
        """The value to minimise."""
        return sorted((mark for _player, mark in self.offenders(event, candidate)), reverse=True)


def _subjects(subject: Subject, event: Event, candidate: Candidate) -> list[tuple[PlayerState, int]]:
    score, pairs, floaters, next_floaters, takes_bye = candidate
    match subject:
        case Subject.FLOATER:
            return [(player, player.score - score) for player in floaters]
        case Subject.NEXT_FLOATER:
            return [(player, player.score - score) for player in next_floaters]
        case Subject.BYE:
            return [(floaters[0], 0)] if takes_bye and len(floaters) == 1 else []
        case Subject.DENIED:
            return [(player, 0) for pair in pairs if (player := denied(event, *pair))]
        case Subject.UPFLOATER:
            return [(lower, higher.score - score) for higher, lower in pairs if higher.score > score]


def _count(offends: object) -> int | None:
    return 1 if offends else None


# Only around topscorers can an absolute preference be denied (C3), so C10 and C11 need not ask who is one.
CRITERIA = (
    Criterion(
        "C6",
        "2.4.1",
        _("as few players as possible move down"),
        Subject.FLOATER,
        lambda player, gap: 1,
    ),
    Criterion(
        "C7",
        "2.4.2",
        _("those who move down have the lowest scores possible"),
        Subject.FLOATER,
        lambda player, gap: player.score,
    ),
    Criterion(
        "C8",
        "2.4.3",
        _("as few players as possible move down from the next score group"),
        Subject.NEXT_FLOATER,
        lambda player, gap: 1,
    ),
    Criterion(
        "C8",
        "2.4.3",
        _("those who move down from the next score group have the lowest scores possible"),
        Subject.NEXT_FLOATER,
        lambda player, gap: player.score,
    ),
    Criterion(
        "C9",
        "2.4.4",
        _("the bye goes to a player who has missed as few games as possible"),
        Subject.BYE,
        lambda player, gap: player.unplayed or None,
    ),
    Criterion(
        "C10",
        "2.4.5",
        _("as few players as possible have one colour three more times than the other"),
        Subject.DENIED,
        lambda player, gap: _count(abs(player.preference.difference) >= 2),
    ),
    Criterion(
        "C11",
        "2.4.6",
        _("as few players as possible have one colour three times running"),
        Subject.DENIED,
        lambda player, gap: _count(player.preference.repeated not in (None, player.preference.colour)),
    ),
    Criterion(
        "C12",
        "2.4.7",
        _("as many players as possible get the colour that they are due"),
        Subject.DENIED,
        lambda player, gap: 1,
    ),
    Criterion(
        "C13",
        "2.4.8",
        _("as many players as possible get a colour that they are strongly due"),
        Subject.DENIED,
        lambda player, gap: _count(player.preference.strength is Strength.STRONG),
    ),
    Criterion(
        "C14",
        "2.4.9",
        _("as few players as possible move down who did so in the previous round"),
        Subject.FLOATER,
        lambda player, gap: _count(not gap and player.last_float is Float.DOWN),
    ),
    Criterion(
        "C15",
        "2.4.10",
        _("as few players as possible are paired up who were so in the previous round"),
        Subject.UPFLOATER,
        lambda player, gap: _count(player.last_float is Float.UP),
    ),
    Criterion(
        "C16",
        "2.4.11",
        _("as few players as possible move down who did so two rounds before"),
        Subject.FLOATER,
        lambda player, gap: _count(not gap and player.float_before_last is Float.DOWN),
    ),
    Criterion(
        "C17",
        "2.4.12",
        _("as few players as possible are paired up who were so two rounds before"),
        Subject.UPFLOATER,
        lambda player, gap: _count(player.float_before_last is Float.UP),
    ),
    Criterion(
        "C18",
        "2.4.13",
        _("players who moved down in the previous round move down as little as possible"),
        Subject.FLOATER,
        lambda player, gap: player.score if gap and player.last_float is Float.DOWN else None,
    ),
    Criterion(
        "C19",
        "2.4.14",
        _("players who were paired up in the previous round are paired up as little as possible"),
        Subject.UPFLOATER,
        lambda player, gap: gap if player.last_float is Float.UP else None,
    ),
    Criterion(
        "C20",
        "2.4.15",
        _("players who moved down two rounds before move down as little as possible"),
        Subject.FLOATER,
        lambda player, gap: player.score if gap and player.float_before_last is Float.DOWN else None,
    ),
    Criterion(
        "C21",
        "2.4.16",
        _("players who were paired up two rounds before are paired up as little as possible"),
        Subject.UPFLOATER,
        lambda player, gap: gap if player.float_before_last is Float.UP else None,
    ),
)
