"""The results that a board can have. A result's code is White's outcome followed by Black's."""

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing.event import Outcome


class Result(TextChoices):
    WHITE_WINS = "10", _("White wins")
    DRAW = "==", _("Draw")
    BLACK_WINS = "01", _("Black wins")
    BLACK_FORFEITS = "+-", _("White wins by forfeit")
    WHITE_FORFEITS = "-+", _("Black wins by forfeit")
    BOTH_FORFEIT = "--", _("Both forfeit")
    ONLY_WHITE_DRAWS = "=0", _("Half a point to White only")
    ONLY_BLACK_DRAWS = "0=", _("Half a point to Black only")
    BOTH_LOSE = "00", _("Both lose")
    WHITE_WINS_UNRATED = "WL", _("White wins, not rated")
    DRAW_UNRATED = "DD", _("Draw, not rated")
    BLACK_WINS_UNRATED = "LW", _("Black wins, not rated")
    ADJOURNED = "**", _("Adjourned")
    NONE = "??", _("No result")

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        letters = Result.NONE.value if self is Result.ADJOURNED else self.value
        return Outcome(letters[0]), Outcome(letters[1])


SYMBOLS = dict(zip("1=0WDL+-UFHZ?", "1½01½0+−11½0*", strict=True))


def code(white: str, black: str, adjourned: bool) -> str:
    """Usually a `Result`, though an imported file may hold other pairs of outcomes."""
    return Result.ADJOURNED.value if adjourned else white + black


def written(result: str) -> str:
    """A result as it stands on a sheet: 1–0, ½–½, +/−, and nothing while it is missing."""
    if result == "??":
        return ""
    if result == "**":
        return gettext("adj.")
    white, black = (SYMBOLS[outcome] for outcome in result)
    return f"{white}/{black}" if "-" in result else f"{white}–{black}"


def verdicts() -> dict[str, str]:
    """One side of a result in words, by its letter of the code."""
    return {
        **dict.fromkeys("1W", gettext("Won")),
        **dict.fromkeys("=D", gettext("Drew")),
        **dict.fromkeys("0L", gettext("Lost")),
        "+": gettext("Won by forfeit"),
        "-": gettext("Lost by forfeit"),
        "*": gettext("Adjourned"),
    }


def bye_name(outcome: Outcome) -> str:
    """A round without an opponent, in words."""
    return {
        Outcome.PAIRING_BYE: gettext("Bye"),
        Outcome.FULL_BYE: gettext("Full-point bye"),
        Outcome.HALF_BYE: gettext("Half-point bye"),
    }.get(outcome) or gettext("Not playing")
