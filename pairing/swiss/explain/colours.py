"""Why this colour: the first rule of C.04.3 art. 5.2 that decides a pair."""

from pairing.event import Colour, Event
from pairing.message import Message, _
from pairing.swiss.colours import COLOURS, ColourRule, allocate
from pairing.swiss.explain.words import Reason, name
from pairing.swiss.history import PlayerState, Strength


def why_these_colours(event: Event, white: PlayerState, black: PlayerState) -> tuple[Reason, bool]:
    """The reason, and whether the colours are those that the rules give."""
    higher, lower = sorted((white, black), key=lambda player: player.rank)
    colour, rule = allocate(event, higher, lower)
    message = _decision(event, higher, lower, colour, rule)
    article = "" if rule is ColourRule.CLUB_WHITE else rule.value
    if (colour is Colour.WHITE) == (higher is white):
        return Reason(message, article), True
    reversal = _(
        "The colours are the other way round from those that the rules give today, which is White "
        "for %(name)s.",
        name=name(event, black.number),
    )
    return Reason(reversal, article), False


def _decision(
    event: Event, higher: PlayerState, lower: PlayerState, colour: Colour, rule: ColourRule
) -> Message:
    wanted = higher.preference.colour
    granted, other = (higher, lower) if wanted is colour else (lower, higher)
    words = {
        "higher": name(event, higher.number),
        "granted": name(event, granted.number),
        "other": name(event, other.number),
        "colour": COLOURS[granted.preference.colour or colour],
    }
    match rule:
        case ColourRule.BOTH_PREFERENCES if other.preference.colour:
            return _(
                "Each has the colour that they were due. %(one)s %(another)s",
                one=_due(event, higher),
                another=_due(event, lower),
            )
        case ColourRule.BOTH_PREFERENCES:
            return _("%(due)s %(other)s had not played yet.", due=_due(event, granted), **words)
        case ColourRule.STRONGER_PREFERENCE:
            return _(
                "Both were due %(colour)s, and the stronger claim wins. %(due)s",
                due=_due(event, granted),
                **words,
            )
        case ColourRule.ALTERNATION:
            return _(
                "Both were equally due %(colour)s. The last time that their colours differed, "
                "%(other)s had it, so now it is the turn of %(granted)s.",
                **words,
            )
        case ColourRule.HIGHER_RANKED:
            return _(
                "Both were equally due %(colour)s, after the same run of colours. "
                "It goes to %(granted)s, who ranks higher by score and then by pairing number.",
                **words,
            )
        case ColourRule.INITIAL_COLOUR:
            return _(
                "Neither had played yet. The colour drawn for the top seed was %(initial)s, and it "
                "alternates down the list, which gives %(colour)s to %(higher)s as number %(position)s.",
                initial=COLOURS[event.initial_colour],
                position=higher.position,
                **words,
            )
        case ColourRule.CLUB_WHITE:
            return _("Neither had played yet, so %(higher)s has White as the higher-ranked player.", **words)


def _due(event: Event, player: PlayerState) -> Message:
    colour, strength, difference, _repeated = player.preference
    assert colour is not None
    words = {"name": name(event, player.number), "colour": COLOURS[colour], "other": COLOURS[colour.other]}
    if abs(difference) >= 2:
        return _(
            "%(name)s needed %(colour)s, having had %(other)s %(count)s more times.",
            count=abs(difference),
            **words,
        )
    if strength is Strength.ABSOLUTE:
        return _("%(name)s needed %(colour)s after two games running with %(other)s.", **words)
    if strength is Strength.STRONG:
        return _("%(name)s was due %(colour)s, having had %(other)s once more.", **words)
    return _("%(name)s was due %(colour)s after %(other)s in the last game.", **words)
