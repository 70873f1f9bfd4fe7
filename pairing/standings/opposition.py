"""Tie-breaks from the opponents' results (C.07 articles 8 and 9), with unplayed rounds by article 16."""

from functools import cached_property
from math import lcm

from pairing.event import FORFEITS, PLAYED, POINT, Game
from pairing.message import Message, _
from pairing.points import with_halves
from pairing.standings.catalogue import CATALOGUE
from pairing.standings.codes import Tiebreak
from pairing.standings.scores import DECIDED, PENDING, VOLUNTARY, Scores
from pairing.standings.working import NO_GAMES, NOTHING, Column, PointsColumn, Terms, Value


class Buchholz(PointsColumn):
    """8.1 and 8.3"""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores.fore if tiebreak.kind.code == "FB" else scores)
        # A game in play has its opponent already, so those who finish early gain nothing by it.
        self.met = PLAYED | {PENDING}
        if scores.fixed_pairings or "P" in tiebreak.modifiers:
            self.met |= FORFEITS
        self.voluntary = VOLUNTARY - self.met

    def opposition(self, number: int) -> Terms:
        """The score of each round's opponent, real or dummy. Round robins have no dummies (15.2)."""
        adjusted, met, dummies = self.scores.adjusted, self.met, not self.scores.fixed_pairings
        return {
            r: adjusted[game.opponent] if game.outcome in met else self.dummy(number, game)
            for r, game in enumerate(self.scores.games[number], 1)
            if dummies or game.opponent
        }

    def terms(self, number: int) -> Terms:
        return self.opposition(number)

    def dummy(self, number: int, game: Game) -> int:
        """16.4: an unplayed round is a game against someone with the player's own score, up to a cap."""
        scores = self.scores
        cap = scores.adjusted[game.opponent] if game.opponent else scores.event.scoring.draw * scores.rounds
        return min(scores.points[number], cap)

    def least_significant(self, number: int, kept: Terms) -> int:
        """16.5: a round that the player chose not to play is cut, unless the ordinary cut takes more."""
        ordinary = self.weakest(number, kept)
        games, voluntary = self.scores.games[number], self.voluntary
        chosen = [r for r in kept if games[r - 1].outcome in voluntary]
        if not chosen:
            return ordinary
        smallest = self.smallest(number, {r: kept[r] for r in chosen})
        return ordinary if kept[ordinary] > kept[smallest] else smallest

    def weakest(self, number: int, kept: Terms) -> int:
        """The round against the lowest-scoring opponent."""
        return min(kept, key=kept.__getitem__)

    def smallest(self, number: int, kept: Terms) -> int:
        """The round that adds least."""
        return min(kept, key=kept.__getitem__)

    def note(self, number: int, round_number: int, game: Game) -> Message | None:
        scores = self.scores
        if game.outcome in self.met:
            return self._opponent_note(game.opponent)
        if scores.fixed_pairings:
            return None
        own, dummy = with_halves(scores.points[number]), with_halves(self.dummy(number, game))
        if dummy == own:
            return _("Not played, so the player's own score of %(own)s stands in for an opponent's.", own=own)
        if game.opponent:
            return _(
                "Not played, so the player's own score of %(own)s stands in, capped at "
                "the %(cap)s of the scheduled opponent.",
                own=own,
                cap=dummy,
            )
        return _(
            "Not played, so the player's own score of %(own)s stands in, capped at "
            "%(cap)s: a draw for every round.",
            own=own,
            cap=dummy,
        )

    def _opponent_note(self, opponent: int) -> Message | None:
        scores = self.scores
        if scores.adjusted[opponent] != scores.earned[opponent]:
            return _(
                "The opponent's %(score)s counts as %(adjusted)s: rounds missed at the end count as draws.",
                score=with_halves(scores.earned[opponent]),
                adjusted=with_halves(scores.adjusted[opponent]),
            )
        if scores.adjustments[opponent]:
            return _("The opponent's penalty or bonus points do not count.")
        return None

    def summary(self, number: int, kept: Terms) -> Message:
        games, plain = self.scores.games[number], super().summary(number, kept)
        if any(games[r - 1].outcome in self.voluntary for r in self.terms(number) if r not in kept):
            return _("%(help)s The cut falls first on a round that the player chose not to play.", help=plain)
        return plain


class SonnebornBerger(Buchholz):
    """9.1"""

    unit = POINT * POINT

    def terms(self, number: int) -> Terms:
        games, worth = self.scores.games[number], self.scores.worth
        return {
            r: score * worth[outcome]
            for r, score in self.opposition(number).items()
            if (outcome := games[r - 1].outcome) is not PENDING
        }

    def weakest(self, number: int, kept: Terms) -> int:
        opposition = self.opposition(number)
        return min(kept, key=lambda r: (opposition[r], kept[r]))

    def smallest(self, number: int, kept: Terms) -> int:
        opposition = self.opposition(number)
        return min(kept, key=lambda r: (kept[r], opposition[r]))

    def note(self, number: int, round_number: int, game: Game) -> Message | None:
        if round_number not in self.terms(number):
            return None
        score, made = self.opposition(number)[round_number], self.scores.worth[game.outcome]
        product = _("%(score)s × %(made)s", score=with_halves(score), made=with_halves(made))
        remark = super().note(number, round_number, game)
        return _("%(product)s. %(remark)s", product=product, remark=remark) if remark else product


class AverageBuchholz(Column):
    """8.2. The unit divides by any number of games, so that the mean is exact."""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        self.buchholz = Buchholz(Tiebreak(CATALOGUE["FB" if "F" in tiebreak.modifiers else "BH"]), scores)
        self.scale = lcm(*range(1, scores.rounds + 1))
        self.unit = POINT * self.scale
        # More games bring different means closer together.
        self.decimals = 2 if scores.rounds <= 8 else 3 if scores.rounds <= 26 else 4

    @cached_property
    def values(self) -> list[int]:
        return [sum(self.buchholz.terms(n).values()) * self.scale for n in range(len(self.scores.games))]

    def terms(self, number: int) -> Terms:
        games, values = enumerate(self.scores.games[number], 1), self.values
        return {r: values[game.opponent] for r, game in games if game.outcome in PLAYED}

    def total(self, number: int, kept: Terms) -> int | None:
        return sum(kept.values()) // len(kept) if kept else None

    def summary(self, number: int, kept: Terms) -> Message:
        return super().summary(number, kept) if kept else NO_GAMES

    def show(self, value: Value) -> str:
        return NOTHING if value is None else self.decimal(value)


class Koya(PointsColumn):
    """9.2, with the limit moved by 14.5."""

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        games = scores.rounds
        if scores.fixed_pairings:  # nobody can score in a free round
            games = max(sum(1 for game in own if game.opponent) for own in scores.games)
        self.twice_the_limit = games * scores.event.scoring.win + tiebreak.amount("L") * POINT

    def terms(self, number: int) -> Terms:
        points, worth = self.scores.points, self.scores.worth
        return {
            r: worth[game.outcome]
            for r, game in enumerate(self.scores.games[number], 1)
            if game.opponent and game.outcome in DECIDED and 2 * points[game.opponent] >= self.twice_the_limit
        }

    def note(self, number: int, round_number: int, game: Game) -> Message | None:
        if not game.opponent:
            return None
        return _("The opponent has %(score)s.", score=with_halves(self.scores.points[game.opponent]))

    def summary(self, number: int, kept: Terms) -> Message:
        limit = with_halves(-(-self.twice_the_limit // 2))
        return _("The points made against opponents who have at least %(limit)s.", limit=limit)
