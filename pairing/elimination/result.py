"""What happened in one match."""

import re
from typing import NamedTuple

from pairing.event import POINT
from pairing.message import Refusal, _
from pairing.points import with_halves

UPPER, LOWER = 0, 1


class Result(NamedTuple):
    """It names a line of the match and never an entrant, so it outlives a change of names."""

    winner: int | None  # UPPER or LOWER; None when neither came
    score: tuple[int, int] | None = None  # in tenths, upper line first
    walkover: bool = False


DOUBLE_NO_SHOW = Result(None, walkover=True)

_POINTS = re.compile(r"(\d{0,4})(?:[.,](\d)0?|\s*(½))?", re.ASCII)


def read_points(text: str) -> int:
    """One side's score as people type it: 2, 1.5, 1,5 or 1½."""
    typed = _POINTS.fullmatch(text.strip())
    if not typed or not typed[0]:
        raise Refusal(_("“%(text)s” is not a score. Type a number such as 2 or 1.5.", text=text))
    whole, tenths, half = typed.groups()
    return int(whole or 0) * POINT + (POINT // 2 if half else int(tenths or 0))


def from_score(upper: int, lower: int, best_of: int = 1) -> Result:
    """A single game can end with any score. A longer match is scored in games won."""
    score = f"{with_halves(upper)}–{with_halves(lower)}"
    if upper == lower:
        raise Refusal(_("%(score)s is level, and this match needs a winner.", score=score))
    if best_of > 1 and upper + lower > best_of * POINT:
        raise Refusal(_("%(score)s is too many games for a best of %(games)s.", score=score, games=best_of))
    if best_of > 1 and 2 * max(upper, lower) <= best_of * POINT:
        raise Refusal(_("%(score)s does not yet decide a best of %(games)s.", score=score, games=best_of))
    return Result(UPPER if upper > lower else LOWER, (upper, lower))
