"""Breaches of the absolute rules: naming those of a hand-made draw, and making the fewest at a dead end."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from pairing.event import Colour, Draw, Event, Pair
from pairing.message import Message, _
from pairing.swiss.colours import COLOURS
from pairing.swiss.dead_end import NoLegalPairing, name
from pairing.swiss.dutch import best_draw, pair_round
from pairing.swiss.field import BYE, Field
from pairing.swiss.history import PlayerState, Strength, player_states
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.prices import Block
from pairing.swiss.matching.sets import members


class Rule(StrEnum):
    SEATED_TWICE = "seated twice"
    ABSENT = "absent"
    REMATCH = "rematch"
    BARRED = "barred"
    SECOND_BYE = "second bye"
    COLOUR = "colour"


class Breach(NamedTuple):
    rule: Rule
    players: tuple[int, ...]  # pairing numbers
    message: Message


def breaches(event: Event, draw: Draw) -> list[Breach]:
    """Every absolute rule that a draw for the next round breaks. The draw need not seat everyone."""
    states = player_states(event)
    found = list(_of_seating(event, draw, states))
    bars = _bars_by_player(event)
    for pair in draw.pairs:
        if pair.white != pair.black:
            white, black = states[pair.white - 1], states[pair.black - 1]
            found += _of_opponents(event, pair, white, bars)
            found += _of_colour(event, white, Colour.WHITE, black)
            found += _of_colour(event, black, Colour.BLACK, white)
    if draw.bye and not states[draw.bye - 1].may_have_bye:
        message = _(
            "%(name)s has the bye, after an earlier bye or win without playing.", name=name(event, draw.bye)
        )
        found.append(Breach(Rule.SECOND_BYE, (draw.bye,), message))
    return found


def pair_with_breaches(event: Event) -> Draw:
    """The best draw among those with the fewest breaches, which is the usual draw if one is legal.

    Colour limits give way first, then the rule against a second bye, then barred pairs, and rematches last.
    """
    try:
        return pair_round(event)
    except NoLegalPairing:
        field = Field(event)
    anyone = {seat: field.seats ^ 1 << seat for seat in members(field.seats)}
    completions = Options(anyone, field.seats)
    completions.minimise(_breach_costs(field))
    return best_draw(field, completions)


def _breach_costs(field: Field) -> list[Block]:
    """One breach of a rule costs more than any number of the kinds that give way before it."""
    colour, second_bye, barred, rematch = (field.seats.bit_length() ** place for place in range(4))
    obstacles = ((field.clashing(), colour), (field.barred(), barred), (field.met(), rematch))
    alike: dict[tuple[int, int], int] = {}
    for seat, allowed in product(field.player, product((False, True), repeat=len(obstacles))):
        opponents, cost = field.everyone, 0
        for (closed, price), is_allowed in zip(obstacles, allowed, strict=True):
            if is_allowed:
                opponents &= closed.get(seat, 0)
                cost += price
            else:
                opponents &= ~closed.get(seat, 0)
        alike[opponents, cost] = alike.get((opponents, cost), 0) | 1 << seat
    bye = field.seats & 1 << BYE
    return [
        (bye, field.may_have_bye, 0),
        (bye, field.everyone, second_bye),
        *((seats, opponents, cost) for (opponents, cost), seats in alike.items()),
    ]


def _of_seating(event: Event, draw: Draw, states: list[PlayerState]) -> Iterator[Breach]:
    seated = Counter(number for pair in (*draw.pairs, (draw.bye,)) for number in pair if number)
    for number, times in seated.items():
        if times > 1:
            message = _("%(name)s is seated more than once.", name=name(event, number))
            yield Breach(Rule.SEATED_TWICE, (number,), message)
        if not states[number - 1].present:
            message = _(
                "%(name)s is absent from round %(round)s.", name=name(event, number), round=event.paired + 1
            )
            yield Breach(Rule.ABSENT, (number,), message)


def _bars_by_player(event: Event) -> dict[int, set[int]]:
    """The bars that bind each player in the next round, each known by a number."""
    bars = defaultdict(set)
    for position, bar in enumerate(event.bars_in(event.paired + 1)):
        for number in bar.players:
            bars[number].add(position)
    return bars


def _of_opponents(
    event: Event, pair: Pair, white: PlayerState, bars: dict[int, set[int]]
) -> Iterator[Breach]:
    players = (pair.white, pair.black)
    if pair.black in white.opponents:
        yield Breach(Rule.REMATCH, players, _both(event, pair, _("%(both)s have already played each other.")))
    if bars[pair.white] & bars[pair.black]:
        yield Breach(Rule.BARRED, players, _both(event, pair, _("%(both)s are barred from meeting.")))


def _both(event: Event, pair: Pair, sentence: Message) -> Message:
    both = _("%(items)s and %(item)s", items=name(event, pair.white), item=name(event, pair.black))
    return sentence._replace(values={"both": both})


def _of_colour(event: Event, player: PlayerState, given: Colour, opponent: PlayerState) -> Iterator[Breach]:
    needed, strength, difference, repeated = player.preference
    if strength is not Strength.ABSOLUTE or given is needed:
        return
    if opponent.preference[:2] == (needed, strength) and (player.topscorer or opponent.topscorer):
        return  # C3 lets these two meet, so one of them has to go without
    words = {"name": name(event, player.number), "colour": COLOURS[given]}
    if repeated is given:
        message = _("%(name)s has %(colour)s three or more times running.", **words)
    else:
        message = _(
            "%(name)s has %(colour)s %(count)s more times than %(other)s.",
            count=abs(difference) + 1,
            other=COLOURS[given.other],
            **words,
        )
    yield Breach(Rule.COLOUR, (player.number,), message)
