"""The results that count, and what each player is worth to the others (C.07 articles 15 and 16)."""

from collections.abc import Collection, Sequence
from functools import cached_property

from pairing.event import ABSENT, FORFEITS, PLAYED, Event, Game, Outcome, System
from pairing.round_robin import cycle_count

PENDING = Outcome.PENDING
DECIDED = PLAYED | FORFEITS
# 16.1.2: the rounds that a player chose not to play.
VOLUNTARY = frozenset({Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FORFEIT_LOSS})


class Scores:
    """An event's first rounds. Every list is indexed by pairing number, so item 0 stands for nobody."""

    def __init__(
        self, event: Event, rounds: int, games: Sequence[Sequence[Game]], adjustments: Sequence[int]
    ) -> None:
        self.event = event
        self.rounds = rounds
        self.games = games
        self.adjustments = adjustments
        self.fixed_pairings = event.system is System.ROUND_ROBIN
        self.worth = worth = event.scoring.table()
        self.earned = [sum([worth[game.outcome] for game in own]) for own in games]
        self.points = [earned + extra for earned, extra in zip(self.earned, adjustments, strict=True)]

    @cached_property
    def adjusted(self) -> list[int]:
        """16.3: each score as it counts for others. Byes after a player's last appearance are draws."""
        adjusted = list(self.earned)
        if self.fixed_pairings:
            return adjusted
        draw = self.event.scoring.draw
        for number, games in enumerate(self.games):
            for game in reversed(games):
                if game.outcome not in VOLUNTARY:
                    break
                if not game.opponent:
                    adjusted[number] += draw - self.worth[game.outcome]
        return adjusted

    @cached_property
    def fore(self) -> "Scores":
        """8.3: the same event with every paired game of the final round drawn."""
        if not self.rounds or self.rounds < self.event.rounds:
            return self
        games = [
            (*own[:-1], Game(own[-1].opponent, own[-1].colour, Outcome.DRAW))
            if own and own[-1].opponent
            else own
            for own in self.games
        ]
        return Scores(self.event, self.rounds, games, self.adjustments)


def count(event: Event, after_round: int | None, annulled: Collection[int]) -> Scores:
    """The scores after a round, or else as they stand now."""
    rounds = rounds_under_way(event) if after_round is None else after_round
    games: list[Sequence[Game]] = [(), *(player.games[:rounds] for player in event.players)]
    adjustments = [0] * len(games)
    for player in event.players:
        for round_number, points in player.adjustments.items():
            if after_round is None or round_number <= after_round:
                adjustments[player.number] += points
    if annulled:
        games = [
            [ABSENT if number in annulled or game.opponent in annulled else game for game in own]
            for number, own in enumerate(games)
        ]
    return Scores(event, rounds, games, adjustments)


def rounds_under_way(event: Event) -> int:
    """A round counts from its first result. Until then its byes alone would shuffle the table.

    A round robin may be paired far ahead, with a leaver's forfeits entered. Those wait for their turn.
    """

    def outcomes_of(round_number: int) -> set[Outcome]:
        return {player.games[round_number - 1].outcome for player in event.players} if round_number else set()

    for rounds in range(event.paired, 0, -1):
        outcomes = outcomes_of(rounds)
        begun = PENDING not in outcomes or outcomes & FORFEITS
        waiting = event.system is System.ROUND_ROBIN and PENDING in outcomes_of(rounds - 1)
        if outcomes & PLAYED or (begun and not waiting):
            return rounds
    return 0


def annulled_players(event: Event, withdrawn: Collection[int] | None) -> frozenset[int]:
    """C.05 6.6: who left a round robin with under half of their games completed.

    Where nobody says who withdrew, it is whoever stayed away for the whole second half of a finished event.
    """
    if event.system is not System.ROUND_ROBIN:
        return frozenset()
    if withdrawn is None:
        withdrawn = [
            player.number
            for player in event.players
            if len(player.games) >= event.rounds > 1
            and all(game.outcome in VOLUNTARY for game in player.games[(event.rounds - 1) // 2 :])
        ]
    size = len(event.players)
    scheduled = (size - 1) * cycle_count(size, event.rounds)
    completed = PLAYED | {Outcome.FORFEIT_WIN}
    return frozenset(
        number
        for number in withdrawn
        if 2 * sum(game.outcome in completed for game in event.players[number - 1].games) < scheduled
    )
