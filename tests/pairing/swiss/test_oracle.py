import pytest

from pairing.event import System
from tests.pairing.swiss.oracle import Oracle
from tests.pairing.swiss.positions import by_lot, by_the_rules, draw_or_none

PRESETS = pytest.mark.parametrize("system", [System.DUTCH, System.CLUB])


@PRESETS
@pytest.mark.parametrize("players", range(2, 11))
def test_tournaments_are_paired_as_by_brute_force(players, system):
    for seed in range(12):
        for event, draw in by_the_rules(100 * players + seed, players, system):
            assert draw == Oracle(event).draw(), (seed, event.paired + 1)


@PRESETS
@pytest.mark.parametrize("players", range(4, 13))
def test_rounds_after_wild_histories_are_paired_as_by_brute_force(players, system):
    for seed in range(60):
        event = by_lot(100 * players + seed, players, system)
        assert draw_or_none(event) == Oracle(event).draw(), seed
