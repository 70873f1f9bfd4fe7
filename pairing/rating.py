"""Rating arithmetic by the tables of FIDE's rating regulations (B.02), in whole numbers throughout.

The tables are not the logistic curve that they resemble, so no formula can stand in for them.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from pairing.event import PLAYED, RATED, Event, Outcome

# fmt: off
# Table 8.1.1: the rating difference that a score of 50, 51 … 100 per cent stands for.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
# Table 8.1.2: the smallest lead in rating at which 51, 52 … 100 per cent is expected.
_LEADS = (
    4, 11, 18, 26, 33, 40, 47, 54, 62, 69, 77, 84, 92, 99, 107, 114, 122, 130, 138,
    146, 154, 163, 171, 180, 189, 198, 207, 216, 226, 236, 246, 257, 268, 279, 291, 303, 316, 329, 345,
    358, 375, 392, 412, 433, 457, 485, 518, 560, 620, 736,
)
# fmt: on

# A game's score in hundredths of a point, whatever the event's own scoring.
SCORE = {
    Outcome.WIN: 100,
    Outcome.DRAW: 50,
    Outcome.LOSS: 0,
    Outcome.UNRATED_WIN: 100,
    Outcome.UNRATED_DRAW: 50,
    Outcome.UNRATED_LOSS: 0,
}


def mean(total: int, count: int) -> int:
    """The mean to the nearest whole number, with halves rounded up as FIDE does and `round` does not."""
    return (2 * total + count) // (2 * count)


def difference(percentage: int) -> int:
    """How far above the opposition a player who scores this percentage has performed."""
    return _DIFFERENCES[percentage - 50] if percentage >= 50 else -_DIFFERENCES[50 - percentage]


@cache
def expected(lead: int) -> int:
    """The score, in hundredths, expected of a player rated this far above the opponent."""
    return 50 + bisect_right(_LEADS, lead) if lead >= 0 else 50 - bisect_right(_LEADS, -lead)


def performance(opponents: Collection[int], score: int) -> int:
    """The opponents' mean rating plus the difference that the score, in hundredths, stands for."""
    return mean(sum(opponents), len(opponents)) + difference(mean(score, len(opponents)))


def perfect_performance(opponents: Collection[int], score: int) -> int:
    """The lowest rating of which this score, in hundredths, is expected against these opponents."""
    ratings = range(min(opponents) - 800, max(opponents) + 800)
    return ratings[bisect_left(ratings, score, key=lambda own: sum([expected(own - r) for r in opponents]))]


def likely_k(rating: int, age: int | None = None) -> int:
    """The development coefficient (8.3.3), given the age reached in the year of the event.

    The true one also depends on a player's past: 40 for a newcomer, 10 for anyone who has ever reached 2400.
    """
    if rating >= 2400:
        return 10
    return 40 if age is not None and age <= 18 and rating < 2300 else 20


class Estimate(NamedTuple):
    """What an event says about one player's rating. Only games against rated opponents count."""

    games: int
    opposition: int | None  # the opponents' mean rating
    performance: int | None
    k: int | None  # this and the change are None for an unrated player
    change: int | None
    by_round: dict[int, int]  # each rated game's share of the change, in hundredths of a rating point


def estimate(event: Event, number: int, k: int | None = None, after_round: int | None = None) -> Estimate:
    """A player's performance and rating change. Without `k`, an adult's likely one is taken."""
    player = event.players[number - 1]
    games = [
        (round_number, rating, game.outcome)
        for round_number, game in enumerate(player.games[:after_round], 1)
        if game.outcome in PLAYED and (rating := event.players[game.opponent - 1].rating)
    ]
    if not games:
        return Estimate(0, None, None, None, None, {})
    opponents = [rating for _, rating, _ in games]
    score = sum(SCORE[outcome] for _, _, outcome in games)
    shown = len(games), mean(sum(opponents), len(games)), performance(opponents, score)
    if not player.rating:
        return Estimate(*shown, None, None, {})

    surprises = {
        round_number: SCORE[outcome] - expected(_counted_lead(player.rating, rating))
        for round_number, rating, outcome in games
        if outcome in RATED
    }
    k = min(k or likely_k(player.rating), 700 // max(1, len(surprises)))  # 8.3.3
    total = k * sum(surprises.values())
    change = mean(total, 100) if total >= 0 else -mean(-total, 100)  # 8.3.4: halves go away from zero
    return Estimate(*shown, k, change, {r: k * surprise for r, surprise in surprises.items()})


def _counted_lead(rating: int, opponent: int) -> int:
    """8.3.1: below 2650, a gap of more than 400 points counts as 400."""
    lead = rating - opponent
    return lead if rating >= 2650 else max(-400, min(400, lead))
