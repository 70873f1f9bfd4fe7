"""Tie-breaks from ratings (C.07 article 10). Only games played over the board count."""

from pairing import rating
from pairing.event import PLAYED
from pairing.message import Message, _
from pairing.standings.codes import Tiebreak
from pairing.standings.own_record import Given
from pairing.standings.scores import Scores
from pairing.standings.working import NO_GAMES, Column, Terms


class AverageRating(Column):
    """10.1"""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        unrated = tiebreak.amount("U")
        self.ratings = [0, *(player.rating or unrated for player in scores.event.players)]

    def terms(self, number: int) -> Terms:
        games, ratings = enumerate(self.scores.games[number], 1), self.ratings
        return {r: ratings[game.opponent] for r, game in games if game.outcome in PLAYED}

    def total(self, number: int, kept: Terms) -> int | None:
        return self.combine(number, kept) if kept else None

    def combine(self, number: int, kept: Terms) -> int:
        return rating.mean(sum(kept.values()), len(kept))

    def summary(self, number: int, kept: Terms) -> Message:
        return self.describe(number, kept) if kept else NO_GAMES

    def describe(self, number: int, kept: Terms) -> Message:
        return _(
            "%(help)s Here that is %(sum)s ÷ %(games)s, rounded.",
            help=self.tiebreak.kind.help,
            sum=sum(kept.values()),
            games=len(kept),
        )


class Performance(AverageRating):
    """10.2"""

    def score(self, number: int, kept: Terms) -> int:
        games = self.scores.games[number]
        return sum([rating.SCORE[games[r - 1].outcome] for r in kept])

    def combine(self, number: int, kept: Terms) -> int:
        return rating.performance(kept.values(), self.score(number, kept))

    def describe(self, number: int, kept: Terms) -> Message:
        average = super().combine(number, kept)
        return _(
            "The opponents' mean rating is %(average)s. For a score of %(percentage)s per cent, "
            "FIDE's table gives %(difference)s.",
            average=average,
            percentage=rating.mean(self.score(number, kept), len(kept)),
            difference=f"{self.combine(number, kept) - average:+}",
        )


class PerfectPerformance(Performance):
    """10.3"""

    def combine(self, number: int, kept: Terms) -> int:
        return rating.perfect_performance(kept.values(), self.score(number, kept))

    def describe(self, number: int, kept: Terms) -> Message:
        if not self.score(number, kept):
            return _("With no points over the board, it is 800 below the lowest-rated opponent.")
        return self.tiebreak.kind.help


class AveragePerformance(AverageRating):
    """10.4 and 10.5: the same mean, with each opponent's performance in place of a rating."""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        own = (Performance if tiebreak.kind.code == "APRO" else PerfectPerformance)(tiebreak, scores)
        self.ratings = [value or 0 for value in own.measure(range(len(scores.games)))]


class Rating(Given):
    """10.6"""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        self.lowest_first = "R" in tiebreak.modifiers

    def total(self, number: int, kept: Terms) -> int:
        return self.scores.event.players[number - 1].rating or self.tiebreak.amount("U")
