"""Positions for the engine to pair."""

from random import Random

from pairing.event import Bar, Draw, Event, Pair, Player, Scoring, System
from pairing.swiss import NoLegalPairing, pair_round
from pairing.swiss.generator import Recipe, enter, play
from tests.pairing.crosstables import game


def position(*histories, rounds=9, **settings):
    """Each history is like "4w1 2b- H": opponent, colour and result for a game, or one letter for a bye."""
    players = (
        Player(number, f"P{number}", games=tuple(map(game, history.split())))
        for number, history in enumerate(histories, 1)
    )
    return Event(tuple(players), rounds, **settings)


def newcomers(count, **settings):
    return position(*[""] * count, **settings)


def draw_of(text):
    """Like "4-1 3-5 2": boards, and then any bye."""
    boards = [tuple(map(int, board.split("-"))) for board in text.split()]
    bye = boards.pop()[0] if boards and len(boards[-1]) == 1 else None
    return Draw(tuple(Pair(*board) for board in boards), bye)


def draw_or_none(event):
    try:
        return pair_round(event)
    except NoLegalPairing:
        return None


def random_recipe(random, players, system):
    return Recipe(
        players,
        random.randint(2, min(players, 9)),
        draw_percentage=random.choice((0, 30, 70)),
        white_win_percentage=random.choice((None, 50, 90)),
        forfeit_rate=random.choice((0, 5)),
        retired_rate=random.choice((0, 10)),
        half_point_bye_rate=random.choice((0, 3)),
        late_entry_rate=random.choice((0, 6)),
        scoring=random.choice((Scoring(), Scoring(), Scoring(20, 10, pairing_bye=0), Scoring(pairing_bye=5))),
        baku=random.random() < 0.2,
        system=system,
        barred_pairs=random.choice((0, 0, 3)),
    )


def by_the_rules(seed, players, system):
    """Each position of a tournament with the engine's draw, up to any dead end."""
    random = Random(seed)
    recipe = random_recipe(random, players, system)
    event = enter(recipe, random)
    if random.random() < 0.2:
        event = event._replace(bars=(Bar(frozenset(range(1, players // 3 + 1)), 1, 4), *event.bars))
    while event.paired < event.rounds and (draw := draw_or_none(event)):
        yield event, draw
        event = play(event, draw, recipe, random)


def by_lot(seed, players, system=System.DUTCH):
    """A position after rounds paired at random, which makes for lopsided colours and wide floats."""
    random = Random(seed)
    recipe = random_recipe(random, players, system)
    event = enter(recipe, random)
    for _round in range(random.randint(1, min(recipe.rounds - 1, 5))):
        present = [p.number for p in event.players if event.paired + 1 not in p.absences]
        random.shuffle(present)
        bye = present.pop() if len(present) % 2 else None
        event = play(event, Draw(tuple(map(Pair, present[::2], present[1::2])), bye), recipe, random)
    return event._replace(rounds=event.paired + random.randint(1, 2))
