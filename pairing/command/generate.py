"""-g: generate a random tournament."""

from argparse import Namespace
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any

from pairing import trf
from pairing.command.checklist import Checklist
from pairing.command.files import Exit, beside, load, load_swiss, save
from pairing.decoding import decode
from pairing.event import MAX_PLAYERS, Scoring, System
from pairing.message import Refusal, _
from pairing.standings import parse_tiebreaks
from pairing.swiss import NoLegalPairing
from pairing.swiss import generator as tournaments
from pairing.swiss.generator import Recipe
from pairing.trf.records import Line


def _within(kind: Callable[[str], float], most: int) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not 0 <= (value := kind(text)) <= most:
            raise ValueError(text)
        return value

    return read


def _points(text: str) -> int:
    return Line(0, text).points(text)


_COUNT, _RATE, _PERCENTAGE = _within(int, MAX_PLAYERS), _within(float, 10**9), _within(float, 100)
_POINTS = _within(_points, 99)

# Each key of a configuration, in lower case, with its field of Recipe or Scoring and its reader.
_KEYS: dict[str, tuple[str, Callable[[str], object]]] = {
    "playersnumber": ("players", _COUNT),
    "roundsnumber": ("rounds", _COUNT),
    "highestrating": ("highest_rating", _COUNT),
    "lowestrating": ("lowest_rating", _COUNT),
    "drawpercentage": ("draw_percentage", _PERCENTAGE),
    "whitewinpercentage": ("white_win_percentage", _PERCENTAGE),
    "unratedpercentage": ("unrated_percentage", _PERCENTAGE),
    "forfeitrate": ("forfeit_rate", _RATE),
    "retiredrate": ("retired_rate", _RATE),
    "halfpointbyerate": ("half_point_bye_rate", _RATE),
    "halfpointbyterate": ("half_point_bye_rate", _RATE),  # bbpPairings reads this spelling too
    "lateentryrate": ("late_entry_rate", _RATE),
    "pointsforwin": ("win", _POINTS),
    "pointsfordraw": ("draw", _POINTS),
    "pointsforloss": ("loss", _POINTS),
    "pointsforzpb": ("zero_bye", _POINTS),
    "pointsforforfeitloss": ("forfeit_loss", _POINTS),
    "pointsforpab": ("pairing_bye", _POINTS),
    "acceleration": ("baku", {"none": False, "baku": True}.__getitem__),
    "preset": ("system", {"dutch": System.DUTCH, "club": System.CLUB}.__getitem__),
    "barredpairs": ("barred_pairs", _COUNT),
    "tiebreaks": ("tiebreaks", lambda text: parse_tiebreaks(text, System.DUTCH)),
}


def generate(options: Namespace) -> Exit:
    seed = SystemRandom().getrandbits(32) if options.seed is None else options.seed
    random = Random(seed)
    recipe = tournaments.recipe_of(load_swiss(options).event) if options.file else _recipe(options, random)
    output = beside(options.file or options.config, options.output)
    with Checklist(options.checklist, output, range(1, recipe.players + 1)) as checklist:
        try:
            event = tournaments.generate(recipe, random, checklist.pair)
        except NoLegalPairing:
            save(output, f"012 Random tournament {seed}\r\n")  # the seed that repeats the dead end
            raise
    save(output, trf.write(trf.Report(event, trf.Details(f"Random tournament {seed}"))))
    return Exit.DONE


def _recipe(options: Namespace, random: Random) -> Recipe:
    given = _configuration(decode(load(options.config), options.encoding).text) if options.config else {}
    points = {name: given.pop(name) for name in Scoring._fields if name in given}
    scoring = Scoring(**{"pairing_bye": points.get("win", Scoring().win), **points})
    if not scoring.loss <= scoring.draw <= scoring.win > 0:
        raise Refusal(_("Points must fall from a win to a draw to a loss, and cannot be negative."))
    recipe = tournaments.random_recipe(random)._replace(scoring=scoring, **given)
    if "rounds" not in given:  # more rounds than half the field can end in a dead end
        recipe = recipe._replace(rounds=max(1, min(recipe.rounds, recipe.players // 2)))
    return recipe


def _configuration(text: str) -> dict[str, Any]:
    given = {}
    for number, line in enumerate(text.splitlines(), 1):
        key, _equals, value = (part.strip() for part in line.partition("#")[0].partition("="))
        if not key:
            continue
        if key.lower() not in _KEYS:
            raise Refusal(
                _("Line %(line)s: “%(key)s” is not a setting. See --help.", line=number, key=key[:40])
            )
        name, read = _KEYS[key.lower()]
        try:
            given[name] = read(value.lower())
        except (ValueError, KeyError, trf.BadReport):
            raise Refusal(
                _("Line %(line)s: %(key)s cannot be “%(value)s”.", line=number, key=key, value=value[:40])
            ) from None
    return given
