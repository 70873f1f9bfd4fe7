"""What the rules need to know about each player before a round (C.04.3 art. 1)."""

from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from pairing.event import PLAYED, Colour, Event, Outcome, Player, System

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
    worth = scoring.table() | {Outcome.PENDING: scoring.draw}
    bars_the_bye = {o for o in Outcome if o not in _CONTESTED and worth[o] >= scoring.win} | {
        Outcome.PAIRING_BYE
    }
    has_topscorers = event.system is not System.CLUB and paired + 1 >= event.rounds

    records = [tuple(zip(*player.games, strict=True)) or ((), (), ()) for player in players]
    earned = [sum(map(worth.__getitem__, outcomes)) for _, _, outcomes in records]
    scores = _pairing_scores(players, earned, paired)
    floats = []
    for index in (paired - 1, paired - 2):
        if index < 0:
            floats.append([Float.NONE] * len(players))
            continue
        earned = [points - worth[record[2][index]] for points, record in zip(earned, records, strict=True)]
        floats.append(_floats(event, index, _pairing_scores(players, earned, index)))

    states = []
    position = 0
    for player, (opponents, colours, outcomes), score, last_float, float_before_last in zip(
        players, records, scores, *floats, strict=True
    ):
        present = paired + 1 not in player.absences
        position += present or any(opponents) or Outcome.PAIRING_BYE in outcomes
        may_have_bye = True
        if not (_CONTESTED.issuperset(outcomes) and all(colours)):
            played = [game for game in player.games if game.outcome in _CONTESTED and game.opponent]
            opponents = tuple([game.opponent for game in played])
            colours = tuple([game.colour for game in played if game.colour])
            may_have_bye = bars_the_bye.isdisjoint(outcomes)
        state = (
            player.number,
            score,
            colours,
            preference(colours),
            last_float,
            float_before_last,
            opponents,
            paired - len(opponents),
            may_have_bye,
            has_topscorers and 2 * score > paired * scoring.win,
            present,
            position,
        )
        states.append(PlayerState._make(state))
    return states


def _pairing_scores(players: tuple[Player, ...], earned: list[int], rounds_done: int) -> list[int]:
    """The scores by which the round after `rounds_done` is paired (C.04.7 art. 1.5)."""
    scores = earned.copy()
    for index, player in enumerate(players):
        if len(player.virtual_points) > rounds_done:
            scores[index] += player.virtual_points[rounds_done]
        if player.adjustments:
            scores[index] += sum(points for r, points in player.adjustments.items() if r <= rounds_done)
    return scores


def _floats(event: Event, index: int, scores: list[int]) -> list[Float]:
    """Art. 1.4, for the round at `index` and the scores by which it was paired."""
    none, down, up = Float
    unplayed = {
        o: down if points > event.scoring.loss else none for o, points in event.scoring.table().items()
    }
    unplayed[Outcome.PAIRING_BYE] = down
    floats = []
    for player, score in zip(event.players, scores, strict=True):
        opponent, _, outcome = player.games[index]
        if opponent and outcome in _CONTESTED:
            other = scores[opponent - 1]
            floats.append(none if score == other else down if score > other else up)
        else:
            floats.append(unplayed[outcome])
    return floats
