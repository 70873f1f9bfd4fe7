"""A Swiss or round-robin event as plain values.

Points are whole numbers of tenths, the precision of a report file: a win is 10 and a draw is 5.
These are named tuples because importing `dataclasses` takes longer than pairing a round.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

POINT = 10
MAX_PLAYERS = 9999  # a report file has four columns for the pairing number
MAX_ROUNDS = 99


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Outcome(StrEnum):
    """One player's side of a round, by its report-file code."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    UNRATED_WIN = "W"
    UNRATED_DRAW = "D"
    UNRATED_LOSS = "L"
    FORFEIT_WIN = "+"
    FORFEIT_LOSS = "-"
    PAIRING_BYE = "U"
    FULL_BYE = "F"
    HALF_BYE = "H"
    ZERO_BYE = "Z"
    PENDING = "?"  # in play or adjourned: a draw for pairing (C.04.2 art. 3.1), nothing in the standings


RATED = frozenset({Outcome.WIN, Outcome.DRAW, Outcome.LOSS})
PLAYED = RATED | {Outcome.UNRATED_WIN, Outcome.UNRATED_DRAW, Outcome.UNRATED_LOSS}
FORFEITS = frozenset({Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS})
ABSENCES = frozenset({Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE})


class Game(NamedTuple):
    """One player's round. `opponent` is a pairing number, or 0 for any bye."""

    opponent: int
    colour: Colour | None
    outcome: Outcome


ABSENT = Game(0, None, Outcome.ZERO_BYE)


class Scoring(NamedTuple):
    win: int = 10
    draw: int = 5
    loss: int = 0
    forfeit_loss: int = 0
    zero_bye: int = 0
    pairing_bye: int = 10

    def table(self) -> dict[Outcome, int]:
        """What each outcome is worth in the standings."""
        return {
            Outcome.WIN: self.win,
            Outcome.DRAW: self.draw,
            Outcome.LOSS: self.loss,
            Outcome.UNRATED_WIN: self.win,
            Outcome.UNRATED_DRAW: self.draw,
            Outcome.UNRATED_LOSS: self.loss,
            Outcome.FORFEIT_WIN: self.win,
            Outcome.FORFEIT_LOSS: self.forfeit_loss,
            Outcome.PAIRING_BYE: self.pairing_bye,
            Outcome.FULL_BYE: self.win,
            Outcome.HALF_BYE: self.draw,
            Outcome.ZERO_BYE: self.zero_bye,
            Outcome.PENDING: 0,
        }

    def provisional(self) -> dict[Outcome, int]:
        """As `table`, with an open game as a draw: how pairing and a report file count it."""
        return self.table() | {Outcome.PENDING: self.draw}


class Player(NamedTuple):
    number: int
    name: str = ""
    rating: int = 0  # 0 is unrated
    games: tuple[Game, ...] = ()  # one for each round paired so far, ABSENT where the player took no part
    absences: Mapping[int, Outcome] = MappingProxyType({})  # byes announced for rounds not yet paired
    virtual_points: tuple[int, ...] = ()  # acceleration, by round from the first; none after its end
    adjustments: Mapping[int, int] = MappingProxyType({})  # penalties and bonuses by round, in the score
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    sex: str = ""  # "m", "w" or ""
    birth: str = ""  # YYYY/MM/DD, or as much of it as is known


class Bar(NamedTuple):
    """No two of these players may meet from the first round to the last."""

    players: frozenset[int]
    first_round: int = 1
    last_round: int = MAX_ROUNDS


class System(StrEnum):
    DUTCH = "dutch"
    CLUB = "club"
    ROUND_ROBIN = "round_robin"


class Event(NamedTuple):
    players: tuple[Player, ...]  # in pairing order: players[i].number == i + 1
    rounds: int  # as announced
    system: System = System.DUTCH
    scoring: Scoring = Scoring()
    initial_colour: Colour = Colour.WHITE
    bars: tuple[Bar, ...] = ()
    tiebreaks: tuple[str, ...] = ()  # codes such as "BH/C1", applied after points

    @property
    def paired(self) -> int:
        """How many rounds have been paired."""
        return len(self.players[0].games) if self.players else 0

    def bars_in(self, round_number: int) -> list[Bar]:
        return [bar for bar in self.bars if bar.first_round <= round_number <= bar.last_round]

    def before(self, round_number: int) -> "Event":
        """The event as it stood when that round was about to be paired, with the same people absent."""
        kept = round_number - 1

        def rewound(player: Player) -> Player:
            later = enumerate(player.games[kept:], round_number)
            return player._replace(
                games=player.games[:kept],
                absences={**player.absences, **{r: g.outcome for r, g in later if g.outcome in ABSENCES}},
                adjustments={r: points for r, points in player.adjustments.items() if r <= kept},
            )

        return self._replace(players=tuple(map(rewound, self.players)))

    def after(self, draw: "Draw", outcomes: Iterable[tuple[Outcome, Outcome]]) -> "Event":
        """The event with one more round: this draw, with White's and Black's outcome on each board."""
        round_number = self.paired + 1
        games = {draw.bye: Game(0, None, Outcome.PAIRING_BYE)}
        for (white, black), (first, second) in zip(draw.pairs, outcomes, strict=True):
            games[white], games[black] = Game(black, Colour.WHITE, first), Game(white, Colour.BLACK, second)

        def advanced(player: Player) -> Player:
            absences = dict(player.absences)
            game = games.get(player.number) or Game(0, None, absences.pop(round_number))
            return player._replace(games=(*player.games, game), absences=absences)

        return self._replace(players=tuple(map(advanced, self.players)))


class Pair(NamedTuple):
    white: int
    black: int


class Draw(NamedTuple):
    """One round's pairs in board order, and who is left over in an odd field."""

    pairs: tuple[Pair, ...]
    bye: int | None = None
