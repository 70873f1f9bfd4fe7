"""Virtual points, which keep the top of a large field apart from the bottom in the first rounds."""

from pairing.event import Scoring
from pairing.message import Refusal, _


def baku(players: int, rounds: int, scoring: Scoring) -> list[tuple[int, ...]]:
    """Each player's virtual points by round under C.04.7, in the initial order."""
    if scoring.win != 2 * scoring.draw or scoring.loss:
        raise Refusal(_("Baku acceleration needs a win to be worth two draws, and a loss nothing."))
    group_a = min(players, 2 * _share(players, 4))
    accelerated = _share(rounds, 2)
    in_full = _share(accelerated, 2)
    points = (scoring.win,) * in_full + (scoring.draw,) * (accelerated - in_full)
    return [points] * group_a + [()] * (players - group_a)


def simple(players: int, accelerated_rounds: int, scoring: Scoring) -> list[tuple[int, ...]]:
    """A virtual win for the top half of the initial order, in each of the first rounds."""
    top_half = players // 2
    return [(scoring.win,) * accelerated_rounds] * top_half + [()] * (players - top_half)


def _share(total: int, parts: int) -> int:
    """Rounded up."""
    return -(-total // parts)
