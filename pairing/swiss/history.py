"""What the rules need to know about each player before a round (C.04.3 art. 1)."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from pairing.event import PLAYED, Colour, Event, Game, Outcome, Player, System

_CONTESTED = PLAYED | {Outcome.PENDING}


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Float(StrEnum):
    NONE = ""
    DOWN = "down"
    UP = "up"


class Preference(NamedTuple):
    colour: Colour | None
    strength: Strength
    difference: int  # games with White less games with Black (art. 1.6)
    repeated: Colour | None  # the colour of the last two games, if they had the same


class PlayerState(NamedTuple):
    number: int
    score: int  # the pairing score: with this round's virtual points, and a pending game as a draw
    colours: tuple[Colour, ...]  # of played games only, oldest first (C.04.2 art. 3.4)
    preference: Preference
    last_float: Float
    float_before_last: Float
    opponents: tuple[int, ...]  # of played games only (C.04.2 art. 3.5)
    unplayed: int  # rounds without a played game
    may_have_bye: bool  # C.04.1 art. 4
    topscorer: bool  # art. 1.8; never under the club rules, which make no exception for them
    present: bool  # to be paired in this round
    position: int  # the pairing number, not counting those who have yet to arrive (art. 5.2.5)

    @property
    def rank(self) -> tuple[int, int]:
        """Sort key that puts the highest-ranked player first (art. 1.2)."""
        return -self.score, self.number


@lru_cache(maxsize=4096)
def preference(colours: tuple[Colour, ...]) -> Preference:
    """Art. 1.7, for the colours of the games played so far."""
    if not colours:
        return Preference(None, Strength.NONE, 0, None)
    difference = 2 * colours.count(Colour.WHITE) - len(colours)
    last = colours[-1]
    repeated = last if colours[-2:] == (last, last) else None
    fewer = Colour.BLACK if difference > 0 else Colour.WHITE
    if abs(difference) >= 2:
        return Preference(fewer, Strength.ABSOLUTE, difference, repeated)
    if repeated:
        return Preference(last.other, Strength.ABSOLUTE, difference, repeated)
    if difference:
        return Preference(fewer, Strength.STRONG, difference, None)
    return Preference(last.other, Strength.MILD, difference, None)


def player_states(event: Event) -> list[PlayerState]:
    """Everyone's state before the next round, absentees included, in the order of `event.players`."""
    players, paired, scoring = event.players, event.paired, event.scoring
    worth = scoring.provisional()
    bye = Outcome.PAIRING_BYE
    bars_the_bye = {bye} | {o for o in Outcome if o not in _CONTESTED and worth[o] >= scoring.win}
    has_topscorers = event.system is not System.CLUB and paired + 1 >= event.rounds
    scores, floats = _scores_and_floats(event, worth)

    states = []
    position = 0
    for player, score, float_before_last, last_float in zip(players, scores, *floats, strict=True):
        present = arrived = paired + 1 not in player.absences
        may_have_bye = True
        opponents, colours = [], []
        for game in player.games:
            if game.outcome in _CONTESTED and game.opponent:
                opponents.append(game.opponent)
                if game.colour:
                    colours.append(game.colour)
            else:
                may_have_bye &= game.outcome not in bars_the_bye
                arrived |= game.opponent > 0 or game.outcome is bye
        position += arrived or bool(opponents)
        history = tuple(colours)
        state = (
            player.number,
            score,
            history,
            preference(history),
            last_float,
            float_before_last,
            tuple(opponents),
            paired - len(opponents),
            may_have_bye,
            has_topscorers and 2 * score > paired * scoring.win,
            present,
            position,
        )
        states.append(PlayerState._make(state))
    return states


def in_rank_order(states: Iterable[PlayerState]) -> list[PlayerState]:
    """Those who are to be paired, the highest-ranked first."""
    return sorted((state for state in states if state.present), key=lambda state: state.rank)


def _scores_and_floats(event: Event, worth: dict[Outcome, int]) -> tuple[list[int], list[list[Float]]]:
    """Everyone's pairing score, and their floats in the last two rounds."""
    players, paired = event.players, event.paired
    earned = [0] * len(players)
    altered = [player for player in players if player.virtual_points or player.adjustments]
    floats = [[Float.NONE] * len(players)] * 2
    for index, games in enumerate(zip(*[player.games for player in players], strict=True)):
        if index >= paired - 2:
            floats.append(_floats(event, games, _pairing_scores(altered, earned, index)))
        earned = [points + worth[game.outcome] for points, game in zip(earned, games, strict=True)]
    return _pairing_scores(altered, earned, paired), floats[-2:]


def _pairing_scores(altered: list[Player], earned: list[int], rounds_done: int) -> list[int]:
    """The scores by which the round after `rounds_done` is paired (C.04.7 art. 1.5)."""
    scores = earned.copy()
    for player in altered:
        index = player.number - 1
        if len(player.virtual_points) > rounds_done:
            scores[index] += player.virtual_points[rounds_done]
        if player.adjustments:
            scores[index] += sum(points for r, points in player.adjustments.items() if r <= rounds_done)
    return scores


def _floats(event: Event, games: tuple[Game, ...], scores: list[int]) -> list[Float]:
    """Art. 1.4, for everyone's game in one round and the scores by which it was paired."""
    none, down, up = Float
    unplayed = {
        o: down if points > event.scoring.loss else none for o, points in event.scoring.table().items()
    }
    unplayed[Outcome.PAIRING_BYE] = down
    floats = []
    for game, score in zip(games, scores, strict=True):
        if game.opponent and game.outcome in _CONTESTED:
            other = scores[game.opponent - 1]
            floats.append(none if score == other else down if score > other else up)
        else:
            floats.append(unplayed[game.outcome])
    return floats
