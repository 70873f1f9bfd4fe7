"""Why this opponent, and why this colour: a recorded Swiss round, explained from the engine's own rules."""

from collections.abc import Collection
from typing import NamedTuple

from pairing.event import Draw, Event, Outcome, Pair
from pairing.message import _
from pairing.swiss.dead_end import NoLegalPairing
from pairing.swiss.dutch import pair_round
from pairing.swiss.explain.colours import why_these_colours
from pairing.swiss.explain.opponents import Brackets
from pairing.swiss.explain.words import Reason, name
from pairing.swiss.history import PlayerState, player_states

__all__ = ["Explanation", "Reason", "RoundExplained"]


class Explanation(NamedTuple):
    white: PlayerState  # as they stood before the round
    black: PlayerState
    opponent: tuple[Reason, ...]
    colour: Reason
    by_the_rules: bool  # whether the engine pairs these two, with these colours


class RoundExplained:
    """The round is paired afresh, and a board is put down to the rules only if that gives the same board."""

    def __init__(self, event: Event, round_number: int, draw: Draw, by_hand: Collection[Pair] = ()) -> None:
        self.event = event.before(round_number)
        self.by_hand = frozenset(by_hand)
        self.states = player_states(self.event)
        # Latecomers seated by hand were not in the field when the others were paired.
        fields = [self.event, *([_without(self.event, self.by_hand)] if by_hand else [])]
        attempts = [(field, own) for field in fields if (own := _own_draw(field))]
        best = max(attempts, key=lambda attempt: len({*attempt[1].pairs} & {*draw.pairs}), default=None)
        self.brackets = Brackets(*best) if best else None

    def board(self, pair: Pair) -> Explanation:
        white, black = self.states[pair.white - 1], self.states[pair.black - 1]
        colour, usual_colours = why_these_colours(self.event, white, black)
        brackets = self.brackets
        usual = brackets is not None and brackets.opponents.get(pair.white) == pair.black
        opponent = brackets.reasons(pair) if brackets and usual else (self._departure(pair),)
        return Explanation(white, black, opponent, colour, usual and usual_colours)

    def _departure(self, pair: Pair) -> Reason:
        if self.brackets is None:
            return Reason(_("No pairing of this round could keep every rule, so the arbiter had to decide."))
        if pair in self.by_hand:
            return Reason(_("The arbiter paired this board by hand."))
        cause = _(
            "This is not the pairing that the rules give today. The round may have been changed by hand "
            "or paired by another program, or a result or rating has changed since."
        )
        if other := self.brackets.opponents.get(pair.white):
            return Reason(
                _(
                    "%(cause)s As the results stand, %(name)s would meet %(other)s.",
                    cause=cause,
                    name=name(self.event, pair.white),
                    other=name(self.event, other),
                )
            )
        return Reason(cause)


def _own_draw(event: Event) -> Draw | None:
    try:
        return pair_round(event)
    except NoLegalPairing:
        return None


def _without(event: Event, pairs: Collection[Pair]) -> Event:
    away, absence = {number for pair in pairs for number in pair}, {event.paired + 1: Outcome.ZERO_BYE}
    return event._replace(
        players=tuple(p._replace(absences=absence) if p.number in away else p for p in event.players)
    )
