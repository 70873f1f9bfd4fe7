"""The criteria as costs, such that the cheapest matching is the best candidate.

Each mark that a criterion can give in the bracket is one digit of a large number, the more important ones
further left. Costs are worked out for kinds of player, never for single pairs.
"""

from typing import NamedTuple

from pairing.swiss.colours import denied
from pairing.swiss.criteria import CRITERIA, Subject
from pairing.swiss.field import BYE, Field
from pairing.swiss.history import PlayerState
from pairing.swiss.matching.cheapest import Block
from pairing.swiss.matching.sets import split

_Marks = list[tuple[int, int]]  # (the criterion's weight, its mark)

_JUDGES = {
    subject: [(-index, c.mark) for index, c in enumerate(CRITERIA) if c.subject is subject]
    for subject in Subject
}


class Bracket(NamedTuple):
    """Sets of seats (C.04.3 art. 1.3)."""

    moved_down: int
    residents: int
    next_group: int

    @property
    def players(self) -> int:
        return self.moved_down | self.residents


def costs(field: Field, bracket: Bracket, near: int, far: int, single_bye: bool = False) -> list[Block]:
    """What each pair costs. Floaters go to `near`, the next bracket, or past it to `far`.

    `single_bye` says that the bracket floats just one player, who takes the bye.
    """
    score = field.first(bracket.residents).score
    marked: list[tuple[int, int, _Marks]] = [(near, near, []), (far, far, [])]

    colours = split(bracket.residents, field.by_preference)
    for index, one in enumerate(colours):
        marked += [(one, other, _colour_marks(field, one, other)) for other in colours[index:]]

    for level in split(bracket.moved_down, field.score_groups):
        gap = field.first(level).score - score
        upfloaters = [
            (kind, _marks(Subject.UPFLOATER, field.first(kind), gap))
            for kind in split(bracket.residents, field.by_upfloats)
        ]
        for one in split(level, field.by_preference):
            for other in colours:
                clash = _colour_marks(field, one, other)
                marked += [(one, both, clash + marks) for kind, marks in upfloaters if (both := other & kind)]

    for kind in split(bracket.players if near | far else 0, field.score_groups, field.by_downfloats):
        player = field.first(kind)
        floating = _marks(Subject.FLOATER, player, player.score - score)
        if single_bye:
            for alike in split(kind, field.by_unplayed):
                marked.append((alike, 1 << BYE, floating + _marks(Subject.BYE, field.first(alike), 0)))
            continue
        marked.append((kind, near, floating))
        if far:
            marked.append((kind, far, floating + _marks(Subject.NEXT_FLOATER, player, player.score - score)))
    if near and far:
        player = field.first(near)
        marked.append((near, far, _marks(Subject.NEXT_FLOATER, player, player.score - score)))
    return _packed(marked, field.seats.bit_length().bit_length())


def _marks(subject: Subject, player: PlayerState, gap: int) -> _Marks:
    return [(weight, mark) for weight, judge in _JUDGES[subject] if (mark := judge(player, gap)) is not None]


def _colour_marks(field: Field, one: int, other: int) -> _Marks:
    player = denied(field.event, field.first(one), field.first(other))
    return _marks(Subject.DENIED, player, 0) if player else []


def _packed(marked: list[tuple[int, int, _Marks]], digit_bits: int) -> list[Block]:
    used = sorted({mark for _, _, marks in marked for mark in marks})
    digit = {mark: 1 << place * digit_bits for place, mark in enumerate(used)}
    return [(one, other, sum(map(digit.__getitem__, marks))) for one, other, marks in marked]
