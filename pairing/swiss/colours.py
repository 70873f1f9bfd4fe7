"""Who has White (C.04.3 art. 5)."""

from enum import StrEnum

from pairing.event import Colour, Event, Pair, System
from pairing.message import Message, _
from pairing.swiss.history import PlayerState, Strength

COLOURS: dict[Colour | None, Message] = {Colour.WHITE: _("White"), Colour.BLACK: _("Black")}


class ColourRule(StrEnum):
    """The article that decided a pair's colours."""

    BOTH_PREFERENCES = "5.2.1"
    STRONGER_PREFERENCE = "5.2.2"
    ALTERNATION = "5.2.3"
    HIGHER_RANKED = "5.2.4"
    INITIAL_COLOUR = "5.2.5"
    CLUB_WHITE = "club"


def allocate(event: Event, higher: PlayerState, lower: PlayerState) -> tuple[Colour, ColourRule]:
    """The colour of the higher-ranked player of a pair, and the first rule that decides it."""
    mine, theirs = higher.preference, lower.preference
    if mine.colour is None:
        if theirs.colour:
            return theirs.colour.other, ColourRule.BOTH_PREFERENCES
        if event.system is System.CLUB:
            return Colour.WHITE, ColourRule.CLUB_WHITE
        initial = event.initial_colour
        return initial if higher.position % 2 else initial.other, ColourRule.INITIAL_COLOUR
    if mine.colour is not theirs.colour:
        return mine.colour, ColourRule.BOTH_PREFERENCES

    advantage = mine.strength - theirs.strength
    if mine.strength is theirs.strength is Strength.ABSOLUTE:
        advantage = abs(mine.difference) - abs(theirs.difference)
    if advantage:
        return mine.colour if advantage > 0 else mine.colour.other, ColourRule.STRONGER_PREFERENCE

    for had, other_had in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if had is not other_had:
            return other_had, ColourRule.ALTERNATION
    return mine.colour, ColourRule.HIGHER_RANKED


def seated(event: Event, higher: PlayerState, lower: PlayerState) -> Pair:
    if allocate(event, higher, lower)[0] is Colour.WHITE:
        return Pair(higher.number, lower.number)
    return Pair(lower.number, higher.number)


def denied(event: Event, higher: PlayerState, lower: PlayerState) -> PlayerState | None:
    """The player of a pair who does not get the colour that they prefer."""
    wanted = higher.preference.colour
    if wanted is None or wanted is not lower.preference.colour:
        return None
    return lower if allocate(event, higher, lower)[0] is wanted else higher
