"""Tie-breaks from a player's own record (C.07 article 7)."""

from itertools import accumulate

from pairing.event import PLAYED, POINT, Colour, Outcome
from pairing.standings.codes import Tiebreak
from pairing.standings.scores import PENDING, VOLUNTARY, Scores
from pairing.standings.working import Column, PointsColumn, Terms, Working

_WON = frozenset({Outcome.WIN, Outcome.UNRATED_WIN})


class Count(Column):
    """7.1 to 7.4 and 7.6: how many rounds ended in a certain way."""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        win = scores.event.scoring.win
        self.outcomes = {
            "WIN": frozenset(outcome for outcome, points in scores.worth.items() if points == win),
            "WON": _WON,
            "BPG": PLAYED,
            "BWG": _WON,
            "REP": frozenset(Outcome) - VOLUNTARY,
        }[tiebreak.kind.code]
        self.colours = {Colour.BLACK} if tiebreak.kind.code in ("BPG", "BWG") else {*Colour, None}

    def terms(self, number: int) -> Terms:
        outcomes, colours = self.outcomes, self.colours
        games = enumerate(self.scores.games[number], 1)
        return {r: 1 for r, game in games if game.outcome in outcomes and game.colour in colours}


class Progressive(PointsColumn):
    """7.5"""

    def terms(self, number: int) -> Terms:
        worth = self.scores.worth
        return dict(enumerate(accumulate([worth[game.outcome] for game in self.scores.games[number]]), 1))

    def least_significant(self, number: int, kept: Terms) -> int:
        return min(kept)


class StandardPoints(PointsColumn):
    """7.7: 1 for more than a draw's points, ½ for exactly those."""

    def terms(self, number: int) -> Terms:
        worth, draw = self.scores.worth, self.scores.event.scoring.draw
        return {
            r: POINT if worth[game.outcome] > draw else POINT // 2 if worth[game.outcome] == draw else 0
            for r, game in enumerate(self.scores.games[number], 1)
            if game.outcome is not PENDING
        }


class Given(Column):
    """A number that the player brought to the event, so no round adds to it."""

    def terms(self, number: int) -> Terms:
        return {}

    def working(self, number: int) -> Working:
        return super().working(number)._replace(terms=())


class PairingNumber(Given):
    """7.8"""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        self.lowest_first = "R" not in tiebreak.modifiers

    def total(self, number: int, kept: Terms) -> int:
        return number
