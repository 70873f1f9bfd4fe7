"""A tie-break as a column of the standings: its values, how they are written and how each came about."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pairing.event import POINT, Game
from pairing.message import Message, _
from pairing.rating import mean
from pairing.standings.codes import Tiebreak
from pairing.standings.scores import Scores

Value = Fraction | None  # None where there is nothing to take the mean of
Terms = dict[int, int]  # what each round adds, by round number and in the column's unit

NOTHING = "–"
_QUARTERS = {"25": "¼", "5": "½", "75": "¾"}


class Term(NamedTuple):
    round: int
    game: Game
    value: Value  # None where the round adds nothing
    cut: bool
    note: Message | None


class Working(NamedTuple):
    value: Value
    terms: tuple[Term, ...]
    summary: Message  # how the terms become the value


class Column:
    """A value made of one term a round, less any cuts.

    A subclass says what the terms are. Ranking and explaining both go through `terms`, `kept` and `total`,
    so the working shown is the working done.
    """

    unit = 1  # terms and totals are whole numbers of 1/unit
    decimals = 2
    lowest_first = False

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        self.tiebreak = tiebreak
        self.code = tiebreak.code
        self.scores = scores
        self.high_cuts = tiebreak.amount("M")
        self.low_cuts = tiebreak.amount("C") + self.high_cuts

    def terms(self, number: int) -> Terms:
        raise NotImplementedError

    def total(self, number: int, kept: Terms) -> int | None:
        return sum(kept.values())

    def least_significant(self, number: int, kept: Terms) -> int:
        """14.1.1: the round that a low cut removes."""
        return min(kept, key=kept.__getitem__)

    def note(self, number: int, round_number: int, game: Game) -> Message | None:
        """What needs saying about a round, beyond its opponent and result."""
        return None

    def summary(self, number: int, kept: Terms) -> Message:
        return self.tiebreak.kind.help

    def kept(self, number: int) -> Terms:
        """The terms that are left after the cuts (14.1 to 14.4)."""
        terms = self.terms(number)
        for _cut in range(min(self.low_cuts, len(terms))):
            del terms[self.least_significant(number, terms)]
        for _cut in range(min(self.high_cuts, len(terms))):
            del terms[max(terms, key=terms.__getitem__)]
        return terms

    def measure(self, tied: Sequence[int]) -> list[int | None]:
        """The values, in the column's unit, of players whom nothing earlier in the list has split."""
        return [self.total(number, self.kept(number)) for number in tied]

    def exact(self, raw: int | None) -> Value:
        return None if raw is None else Fraction(raw, self.unit)

    def working(self, number: int) -> Working:
        terms, kept = self.terms(number), self.kept(number)
        rounds = tuple(
            Term(r, game, self.exact(terms.get(r)), r in terms and r not in kept, self.note(number, r, game))
            for r, game in enumerate(self.scores.games[number], 1)
        )
        return Working(self.exact(self.total(number, kept)), rounds, self.summary(number, kept))

    def decimal(self, value: Value) -> str:
        """For programs: 12.25 or 12. A mean of nothing is 0, as in FIDE's published exercises."""
        if value is None:
            return "0"
        if value.denominator == 1:
            return str(value.numerator)
        scale = 10**self.decimals
        rounded = mean(value.numerator * scale, value.denominator) / scale
        return f"{rounded:.{self.decimals}f}".rstrip("0").removesuffix(".")

    def show(self, value: Value) -> str:
        """For people: 12¼, 12, or a dash."""
        if value is None:
            return NOTHING
        text = self.decimal(value)
        whole, _point, part = text.partition(".")
        if part in _QUARTERS:
            return (whole.removesuffix("0") if whole in ("0", "-0") else whole) + _QUARTERS[part]
        return text

    def show_term(self, value: Value) -> str:
        return self.show(value)


class PointsColumn(Column):
    unit = POINT


NO_GAMES = _("There is no game played over the board to work from.")
