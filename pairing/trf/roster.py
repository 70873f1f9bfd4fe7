"""Records that name players: announced byes, acceleration and barred pairs."""

from collections import defaultdict

from pairing.event import ABSENCES, MAX_PLAYERS, MAX_ROUNDS, Bar, Game, Outcome
from pairing.message import _
from pairing.trf.field import rounds_paired
from pairing.trf.records import Line, Records, too_many_rounds
from pairing.trf.report import TooLarge
from pairing.trf.rows import BLANK, Row


class Roster:
    """The rows in pairing order, for the records that refer to them by starting number."""

    def __init__(self, records: Records, rows: list[Row]) -> None:
        self.records = records
        self.rows = rows
        self.paired = rounds_paired(rows)
        self._places = {row.player.number: place for place, row in enumerate(rows, 1)}
        for row in rows:
            row.games.extend([BLANK] * (self.paired - len(row.games)))

    def listed(self, line: Line, text: str) -> list[int]:
        """The pairing numbers of the players in a list of starting numbers."""
        numbers = [line.whole(word) for word in dict.fromkeys(text.replace(",", " ").split())]
        for number in numbers:
            if number and number not in self._places:
                raise line.fault(_("No player has starting number %(number)s.", number=number))
        return [self._places[number] for number in numbers if number]

    def enter_byes(self) -> None:
        """Copy the byes of records 240 and XXZ into the rows' rounds."""
        for line in self.records.all("240", "XXZ"):
            if line.code == "XXZ":
                kind, round_number, players = "Z", line.round(str(self.paired + 1)), line.value
            else:
                kind = line.columns(5, 5).upper() or "Z"
                round_number, players = line.round(line.columns(6, 9)), line.columns(10)
            if kind not in ABSENCES or not round_number:
                raise line.fault(_("A bye needs F, H or Z in column 5 and a round in columns 7-9."))
            for number in self.listed(line, players):
                self._enter(line, self.rows[number - 1], round_number, Game(0, None, Outcome(kind)))

        # Some programs fill the rounds still to come with absences.
        while all(len(row.games) > self.paired for row in self.rows) and self._is_padding():
            self.records.assume(_("Rounds from which everyone is absent were taken as not yet paired."))
            self.records.obstacles.append(_("Everyone is absent from the coming round."))
            for row in self.rows:
                row.games.pop()

    def _is_padding(self) -> bool:
        last = {(len(row.games), row.games[-1].outcome) for row in self.rows}
        return len(last) == 1 and last.pop()[1] is Outcome.ZERO_BYE

    def _enter(self, line: Line, row: Row, round_number: int, bye: Game) -> None:
        row.games.extend([BLANK] * (round_number - len(row.games)))
        if row.games[round_number - 1] is BLANK:
            row.games[round_number - 1] = bye
        elif row.games[round_number - 1] != bye and line.code == "240":
            self.records.assume(
                _(
                    "The bye of number %(number)s in round %(round)s differs from the player's own line, "
                    "which was followed.",
                    number=row.player.number,
                    round=round_number,
                )
            )

    def virtual_points(self) -> dict[int, tuple[int, ...]]:
        """Each accelerated player's points by round, from records 250 and XXA."""
        points: defaultdict[int, list[int]] = defaultdict(list)
        covered = 0
        for line in self.records.all("250", "XXA"):
            if line.code == "XXA":
                starts = range(10, len(line.text) + 1, 5)
                if len(starts) > MAX_ROUNDS:
                    raise too_many_rounds(line)
                values = [line.points(line.columns(start - 1, start + 3) or "0") for start in starts]
                players, first = self.listed(line, line.columns(5, 8)), 1
            else:
                first, last = _rounds(line, line.columns(15, 17), line.columns(19, 21))
                values = [line.points(line.columns(9, 13))] * (last - first + 1)
                players = self._between(line)
            covered += len(players)
            if covered > MAX_PLAYERS * MAX_ROUNDS:
                raise TooLarge(_("The acceleration records repeat the same players too often."), line.number)
            if min(values, default=0) < 0:
                raise line.fault(_("Virtual points cannot be negative."))
            for number in players:
                points[number] += [0] * (first - 1 - len(points[number]))
                points[number][first - 1 : first - 1 + len(values)] = values
        for values in points.values():
            while values and not values[-1]:
                values.pop()
        return {number: tuple(values) for number, values in points.items()}

    def _between(self, line: Line) -> list[int]:
        first = line.whole(line.columns(23, 26))
        last = line.whole(line.columns(28, 31)) or first
        if not 0 < first <= last:
            raise line.fault(_("Acceleration needs its first and last player in columns 23-26 and 28-31."))
        self.listed(line, f"{first} {last}")
        return [self._places[number] for number in range(first, last + 1) if number in self._places]

    def bars(self) -> tuple[Bar, ...]:
        bars = []
        for line in self.records.all("260", "XXP"):
            if line.code == "XXP":
                bars.append(Bar(frozenset(self.listed(line, line.value))))
            else:
                last = line.columns(9, 11)
                if line.whole(last) > MAX_ROUNDS:  # 999 is a common way to say "to the end"
                    last = str(MAX_ROUNDS)
                players = frozenset(self.listed(line, line.columns(12)))
                bars.append(Bar(players, *_rounds(line, line.columns(5, 7), last)))
        return tuple(bar for bar in bars if len(bar.players) > 1)


def _rounds(line: Line, first_text: str, last_text: str) -> tuple[int, int]:
    first = line.round(first_text)
    last = line.round(last_text) or first
    if not 0 < first <= last:
        raise line.fault(_("The record needs a first round, and a last round that is not before it."))
    return first, last
