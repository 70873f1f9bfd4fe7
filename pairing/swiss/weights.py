"""The criteria as costs, such that the cheapest matching is the best candidate.

Each mark that a criterion can give in the bracket is one digit of a large number, the more important ones
further left. Costs are worked out for kinds of player, never for single pairs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from pairing.swiss.colours import denied
from pairing.swiss.criteria import CRITERIA, Mark, Subject
from pairing.swiss.field import BYE, Field
from pairing.swiss.history import PlayerState
from pairing.swiss.matching.prices import Block
from pairing.swiss.matching.sets import split

_Marks = list[tuple[int, int]]  # (the criterion's weight, its mark)
_Marked = tuple[int, int, _Marks]  # two sets of seats, and the marks for a pair between them
Judges = dict[Subject, list[tuple[int, Mark]]]


def _judges(*names: str) -> Judges:
    weighted = [(-index, c) for index, c in enumerate(CRITERIA) if not names or c.name in names]
    return {subject: [(w, c.mark) for w, c in weighted if c.subject is subject] for subject in Subject}


C6_TO_C8 = _judges("C6", "C7", "C8")
C9_TO_C21 = _judges(*(f"C{number}" for number in range(9, 22)))
C6_TO_C21 = _judges()


class Bracket(NamedTuple):
    """Sets of seats (C.04.3 art. 1.3)."""

    moved_down: int
    residents: int
    near: int  # where floaters find opponents in the next bracket
    far: int  # where they find them further down
    floats_bye: bool = False  # it is known to float just one player, who takes the bye
    fills_near: bool = False  # it is known to float as many players as `near` holds

    @property
    def players(self) -> int:
        return self.moved_down | self.residents


def costs(field: Field, bracket: Bracket, judges: Judges) -> list[Block]:
    """What each pair costs."""
    marked = [*_paired(field, bracket, judges), *_floating(field, bracket, judges)]
    used = sorted({mark for _, _, marks in marked for mark in marks})
    digit_bits = len(field.player).bit_length()
    digit = {mark: 1 << place * digit_bits for place, mark in enumerate(used)}
    blocks = [(one, other, sum(map(digit.__getitem__, marks))) for one, other, marks in marked]
    return _above_the_least(blocks, bracket.near) if bracket.fills_near else blocks


def _above_the_least(blocks: list[Block], near: int) -> list[Block]:
    """Every candidate pays for equally many floaters, so only what each costs over the cheapest counts."""
    blocks = [block for block in blocks if block[0] != near]
    least = min((cost for _, other, cost in blocks if other == near), default=0)
    return [(one, other, cost - least if other == near else cost) for one, other, cost in blocks]


def _paired(field: Field, bracket: Bracket, judges: Judges) -> Iterator[_Marked]:
    if not judges[Subject.DENIED]:
        yield bracket.players, bracket.residents, []
        return

    def colour_marks(one: int, other: int) -> _Marks:
        player = denied(field.event, field.first(one), field.first(other))
        return _marks(judges, Subject.DENIED, player, 0) if player else []

    colours = split(bracket.residents, field.by_preference)
    for index, one in enumerate(colours):
        for other in colours[index:]:
            yield one, other, colour_marks(one, other)

    by_upfloats = split(bracket.residents, field.by_upfloats)
    for level in split(bracket.moved_down, field.score_groups):
        gap = field.first(level).score - field.first(bracket.residents).score
        upfloaters = [
            (kind, _marks(judges, Subject.UPFLOATER, field.first(kind), gap)) for kind in by_upfloats
        ]
        for one in split(level, field.by_preference):
            for other in colours:
                clash = colour_marks(one, other)
                yield from (
                    (one, both, clash + marks) for kind, marks in upfloaters if (both := other & kind)
                )


def _floating(field: Field, bracket: Bracket, judges: Judges) -> Iterator[_Marked]:
    near, far, score = bracket.near, bracket.far, field.first(bracket.residents).score
    if not near | far:
        return
    yield near, near, []
    yield far, far, []
    if near and far:
        player = field.first(near)
        yield near, far, _marks(judges, Subject.NEXT_FLOATER, player, player.score - score)

    for kind in split(bracket.players, field.score_groups, field.by_downfloats):
        player = field.first(kind)
        floating = _marks(judges, Subject.FLOATER, player, player.score - score)
        if bracket.floats_bye:
            for alike in split(kind, field.by_unplayed):
                yield alike, 1 << BYE, floating + _marks(judges, Subject.BYE, field.first(alike), 0)
        else:
            yield kind, near, floating
            if far:
                yield kind, far, floating + _marks(judges, Subject.NEXT_FLOATER, player, player.score - score)


def _marks(judges: Judges, subject: Subject, player: PlayerState, gap: int) -> _Marks:
    return [(weight, mark) for weight, judge in judges[subject] if (mark := judge(player, gap)) is not None]
