"""Direct encounter (C.07 article 6), which orders a tied group and has no value outside it."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby

from pairing.event import FORFEITS, PLAYED, POINT, Game
from pairing.message import Message, _
from pairing.standings.codes import Tiebreak
from pairing.standings.scores import DECIDED, Scores
from pairing.standings.working import NOTHING, Column, Terms, Value, Working


class DirectEncounter(Column):
    """The value is the place within the tied group, or 0 where nobody in it is told apart."""

    lowest_first = True

    def __init__(self, tiebreak: Tiebreak, scores: Scores) -> None:
        super().__init__(tiebreak, scores)
        self.counted = DECIDED if scores.fixed_pairings or "P" in tiebreak.modifiers else PLAYED  # 6.1.1
        self.groups: dict[int, frozenset[int]] = {}
        self.places: dict[int, int] = {}

    def measure(self, tied: Sequence[int]) -> list[int | None]:
        parts = self.split(tied)
        place = 1 if len(parts) > 1 else 0
        for part in parts:
            self.places.update(dict.fromkeys(part, place))
            place += len(part)
        self.groups.update(dict.fromkeys(tied, frozenset(tied)))
        return [self.places[number] for number in tied]

    def split(self, tied: Sequence[int]) -> list[Sequence[int]]:
        """The group in order, as parts that stay level."""
        if len(tied) == 1:
            return [tied]
        group = frozenset(tied)
        results = {number: self.results(number, group) for number in tied}
        totals = {number: sum(results[number].values()) for number in tied}
        order = sorted(tied, key=totals.__getitem__, reverse=True)
        parts: list[Sequence[int]] = []
        if self.all_met(results.values()):  # 6.2
            parts = [list(part) for _total, part in groupby(order, key=totals.__getitem__)]
        else:  # 6.3: a player goes first only if no result of the missing games could change that
            win, rivals = self.scores.event.scoring.win, len(tied) - 1
            best = {number: totals[number] + win * (rivals - len(results[number])) for number in tied}
            while len(order) > 1 and all(totals[order[0]] > best[rival] for rival in order[1:]):
                parts.append([order.pop(0)])
            parts.append(order)
        return parts if len(parts) == 1 else [piece for part in parts for piece in self.split(part)]

    def all_met(self, results: Collection[Collection[int]]) -> bool:
        """Whether the totals alone decide. Article 6.3 is for Swiss events only."""
        return self.scores.fixed_pairings or all(len(met) == len(results) - 1 for met in results)

    def games(self, number: int, group: frozenset[int]) -> dict[int, Game]:
        games = enumerate(self.scores.games[number], 1)
        return {r: game for r, game in games if game.opponent in group and game.outcome in self.counted}

    def results(self, number: int, group: frozenset[int]) -> dict[int, int | Fraction]:
        """The points made against each rival. Several games against one count as their mean (6.1.2)."""
        made: dict[int, list[int]] = {}
        for game in self.games(number, group).values():
            made.setdefault(game.opponent, []).append(self.scores.worth[game.outcome])
        return {rival: p[0] if len(p) == 1 else Fraction(sum(p), len(p)) for rival, p in made.items()}

    def terms(self, number: int) -> Terms:
        games = self.games(number, self.groups[number])
        return {r: self.scores.worth[game.outcome] for r, game in games.items()}

    def total(self, number: int, kept: Terms) -> int:
        return self.places[number]

    def working(self, number: int) -> Working:
        working = super().working(number)
        terms = tuple(
            term._replace(value=None if term.value is None else term.value / POINT)
            for term in working.terms
            if term.game.opponent in self.groups[number]
        )
        return working._replace(terms=terms)

    def note(self, number: int, round_number: int, game: Game) -> Message | None:
        if game.outcome in FORFEITS - self.counted:
            return _("A forfeit does not count as an encounter.")
        if (
            sum(other.opponent == game.opponent for other in self.games(number, self.groups[number]).values())
            > 1
        ):
            return _("Games against the same opponent count as their mean.")
        return None

    def summary(self, number: int, kept: Terms) -> Message:
        group, place = self.groups[number], self.places[number]
        if len(group) == 1:
            return _("Nobody else is still level with this player, so it is not needed.")
        results = [self.results(rival, group) for rival in group]
        values = {"tied": len(group), "place": place}
        if not any(results):
            return _("The %(tied)s players still level have not played each other.", **values)
        if self.all_met(results):
            if not place:
                return _("The %(tied)s players still level did equally well against each other.", **values)
            return _(
                "Place %(place)s of the %(tied)s players still level, by the games between them. "
                "Those level again are compared among themselves.",
                **values,
            )
        if not place:
            return _(
                "The %(tied)s players still level have not all met, and nobody would be sure "
                "to come first if the missing games were played.",
                **values,
            )
        return _(
            "Place %(place)s of the %(tied)s players still level. They have not all met, so a player "
            "goes ahead only if no result of the missing games could change that.",
            **values,
        )

    def show(self, value: Value) -> str:
        return super().show(value) if value else NOTHING

    def show_term(self, value: Value) -> str:
        return super().show(value)
