"""Random tournaments for testing engines. The same recipe and seed give the same tournament."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from pairing.event import (
    FORFEITS,
    MAX_PLAYERS,
    MAX_ROUNDS,
    PLAYED,
    Bar,
    Colour,
    Draw,
    Event,
    Game,
    Outcome,
    Player,
    Scoring,
    System,
)
from pairing.message import Refusal, _
from pairing.swiss import acceleration, pair_round

_WHITE_WINS = Outcome.WIN, Outcome.LOSS
_FORFEITS = (
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
)


class Recipe(NamedTuple):
    """A rate means one in so many, and 0 means never."""

    players: int
    rounds: int
    highest_rating: int = 2600
    lowest_rating: int = 1400
    draw_percentage: float = 30
    white_win_percentage: float | None = None  # of decisive games; without it, the ratings decide
    unrated_percentage: float = 0
    forfeit_rate: float = 0  # of games
    retired_rate: float = 0  # of players
    half_point_bye_rate: float = 0  # of players
    late_entry_rate: float = 0  # of players
    scoring: Scoring = Scoring()
    baku: bool = False
    system: System = System.DUTCH
    barred_pairs: int = 0
    tiebreaks: tuple[str, ...] = ()


def random_recipe(random: Random) -> Recipe:
    """An ordinary open."""
    return Recipe(
        players=random.randint(30, 215),
        rounds=random.randint(5, 13),
        highest_rating=random.randint(2400, 2800),
        lowest_rating=random.randint(1400, 2300),
        draw_percentage=random.randint(10, 50),
        forfeit_rate=random.randint(10, 50),
        retired_rate=random.randint(10, 100),
        half_point_bye_rate=random.randint(10, 100),
    )


def recipe_of(model: Event) -> Recipe:
    """The size, scoring and habits of an event that has been played."""
    size = len(model.players)
    outcomes = Counter(game.outcome for player in model.players for game in player.games)
    played, forfeited = (sum(outcomes[outcome] for outcome in kind) for kind in (PLAYED, FORFEITS))
    ratings = [player.rating for player in model.players if player.rating] or [0]

    def rate(test: Callable[[tuple[Game, ...]], bool]) -> float:
        count = sum(test(player.games) for player in model.players if player.games)
        return size / count if count else 0

    return Recipe(
        size,
        model.rounds,
        max(ratings),
        min(ratings),
        draw_percentage=100 * outcomes[Outcome.DRAW] / (played or 1),
        unrated_percentage=100 * sum(not player.rating for player in model.players) / size,
        forfeit_rate=(played + forfeited) / forfeited if forfeited else 0,
        retired_rate=rate(lambda games: games[-1].outcome is Outcome.ZERO_BYE),
        half_point_bye_rate=rate(lambda games: any(game.outcome is Outcome.HALF_BYE for game in games)),
        late_entry_rate=rate(lambda games: games[0].outcome is Outcome.ZERO_BYE),
        scoring=model.scoring,
        baku=any(player.virtual_points for player in model.players),
        system=model.system,
        tiebreaks=model.tiebreaks,
    )


def generate(recipe: Recipe, random: Random, pair: Callable[[Event], Draw] = pair_round) -> Event:
    """A whole tournament. Raises NoLegalPairing if it runs into a dead end."""
    event = enter(recipe, random)
    while event.paired < event.rounds:
        event = play(event, pair(event), recipe, random)
    return event


def enter(recipe: Recipe, random: Random) -> Event:
    """The event before its first round, with every absence announced."""
    if not (2 <= recipe.players <= MAX_PLAYERS and 1 <= recipe.rounds <= MAX_ROUNDS):
        raise Refusal(
            _(
                "A tournament has 2 to %(players)s players and 1 to %(rounds)s rounds.",
                players=MAX_PLAYERS,
                rounds=MAX_ROUNDS,
            )
        )
    numbers = range(1, recipe.players + 1)
    lowest, highest = sorted((recipe.lowest_rating, recipe.highest_rating))
    ratings = [
        random.randint(lowest, highest) if 100 * random.random() >= recipe.unrated_percentage else 0
        for _number in numbers
    ]
    virtual_points = acceleration.baku(recipe.players, recipe.rounds, recipe.scoring) if recipe.baku else None
    players = (
        Player(
            number,
            f"Player {number:04}",
            rating,
            absences=_absences(recipe, random),
            virtual_points=virtual_points[number - 1] if virtual_points else (),
        )
        for number, rating in enumerate(sorted(ratings, reverse=True), 1)
    )
    return Event(
        tuple(players),
        recipe.rounds,
        recipe.system,
        recipe.scoring,
        random.choice(list(Colour)),
        tuple(Bar(frozenset(random.sample(numbers, 2))) for _bar in range(recipe.barred_pairs)),
        recipe.tiebreaks,
    )


def play(event: Event, draw: Draw, recipe: Recipe, random: Random) -> Event:
    """The event with one more round: this draw, with random results."""
    leads = (event.players[white - 1].rating - event.players[black - 1].rating for white, black in draw.pairs)
    return event.after(draw, [_result(lead, recipe, random) for lead in leads])


def _happens(rate: float, random: Random) -> bool:
    return rate > 0 and random.random() * rate < 1


def _absences(recipe: Recipe, random: Random) -> dict[int, Outcome]:
    last = recipe.rounds
    absences: dict[int, Outcome] = {}
    if last > 1:
        if _happens(recipe.half_point_bye_rate, random):
            absences[random.randint(1, last - 1)] = Outcome.HALF_BYE
        if _happens(recipe.late_entry_rate, random):
            absences |= dict.fromkeys(range(1, random.randint(1, last // 2) + 1), Outcome.ZERO_BYE)
        if _happens(recipe.retired_rate, random):
            absences |= dict.fromkeys(range(random.randint(2, last), last + 1), Outcome.ZERO_BYE)
    return absences


def _result(lead: int, recipe: Recipe, random: Random) -> tuple[Outcome, Outcome]:
    """White's outcome and Black's, when White is rated `lead` points higher."""
    if _happens(recipe.forfeit_rate, random):
        return random.choices(_FORFEITS, (9, 9, 2))[0]
    if 100 * random.random() < recipe.draw_percentage:
        return Outcome.DRAW, Outcome.DRAW
    percentage = recipe.white_win_percentage
    if percentage is None:
        percentage = 100 / (1 + 10 ** (-lead / 400))
    return _WHITE_WINS if 100 * random.random() < percentage else (Outcome.LOSS, Outcome.WIN)
