"""Large tournaments of the shapes that make pairing engines slow."""

import time
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from pairing.event import Bar, Event, Scoring, System
from pairing.swiss import pair_round
from pairing.swiss.generator import Recipe, enter, play

TIDY = Recipe(1001, 11)
OPEN = TIDY._replace(forfeit_rate=50, retired_rate=40, half_point_bye_rate=20, late_entry_rate=100)


class Shape(NamedTuple):
    recipe: Recipe
    clubs: Callable[[list[int], Random], list[list[int]]] = lambda numbers, random: []


def _mixed_clubs(numbers: list[int], random: Random) -> list[list[int]]:
    random.shuffle(numbers)
    return [numbers[start::4] for start in range(4)]


def _graded_clubs(numbers: list[int], random: Random) -> list[list[int]]:
    return [numbers[start : start + 201] for start in range(0, len(numbers), 201)]


SHAPES = {
    "ordinary": Shape(OPEN),
    "all draws": Shape(TIDY._replace(draw_percentage=100)),
    "nearly all draws": Shape(OPEN._replace(draw_percentage=95)),
    "no draws": Shape(TIDY._replace(draw_percentage=0)),
    "White always wins": Shape(TIDY._replace(draw_percentage=0, white_win_percentage=100)),
    "White nearly always wins": Shape(OPEN._replace(draw_percentage=10, white_win_percentage=92)),
    "White wins or draws": Shape(OPEN._replace(white_win_percentage=100)),
    "club preset": Shape(OPEN._replace(system=System.CLUB)),
    "club preset, no upsets": Shape(
        TIDY._replace(system=System.CLUB, draw_percentage=0, highest_rating=9000)
    ),
    "Baku": Shape(OPEN._replace(baku=True)),
    "3-1-0, many forfeits": Shape(OPEN._replace(scoring=Scoring(30, 10, pairing_bye=30), forfeit_rate=4)),
    "four barred clubs": Shape(OPEN, _mixed_clubs),
    "five barred clubs by strength": Shape(OPEN, _graded_clubs),
    "the top 450 barred": Shape(OPEN, lambda numbers, random: [numbers[: len(numbers) * 9 // 20]]),
    "20 rounds": Shape(OPEN._replace(rounds=20)),
}


def timed_rounds(shape: Shape, players: int, seed: int) -> Iterator[tuple[Event, float]]:
    """The position before each round, and the processor seconds that pairing it took."""
    recipe, random = shape.recipe._replace(players=players), Random(seed)
    event = enter(recipe, random)
    clubs = shape.clubs(list(range(1, players + 1)), random)
    event = event._replace(bars=tuple(Bar(frozenset(club)) for club in clubs))
    while event.paired < event.rounds:
        start = time.process_time()
        draw = pair_round(event)
        yield event, time.process_time() - start
        event = play(event, draw, recipe, random)
