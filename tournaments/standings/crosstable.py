"""Who met whom. An opponent is named by their line on the sheet, which is in order of rank."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext, pgettext

from pairing.event import Colour, Game, Outcome, System
from pairing.points import with_halves
from tournaments.results import SYMBOLS
from tournaments.standings.sheet import Line, Sheet

WIDEST_GRID = 30  # entrants; a larger round robin is listed round by round, like a Swiss


class Crosstable:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.lines = sheet.lines if sheet.table else []
        self.line_of = {line.person.number: index for index, line in enumerate(self.lines, 1)}
        self.is_grid = sheet.snapshot.system is System.ROUND_ROBIN and len(self.lines) <= WIDEST_GRID

    def games(self, line: Line) -> Sequence[Game]:
        return self.sheet.snapshot.event.players[line.person.number - 1].games[: self.sheet.rounds]

    @property
    def headings(self) -> range:
        return range(1, (len(self.lines) if self.is_grid else self.sheet.rounds) + 1)

    @cached_property
    def has_shared_places(self) -> bool:
        return any(line.first != line.last or line.annulled for line in self.lines)

    def cells(self) -> list[list[str]]:
        """For each line, a text under each heading."""
        return [self._against_each(line) for line in self.lines] if self.is_grid else self._by_round()

    def _by_round(self) -> list[list[str]]:
        colours = {Colour.WHITE: pgettext("White, in a crosstable", "w"), None: ":"}
        colours[Colour.BLACK] = pgettext("Black, in a crosstable", "b")
        byes = {
            outcome: gettext("bye %(points)s") % {"points": with_halves(points)}
            if points or outcome is Outcome.PAIRING_BYE
            else "–"
            for outcome, points in self.sheet.snapshot.event.scoring.table().items()
        }
        line_of = self.line_of
        return [
            [
                f"{line_of[opponent]}{colours[colour]}{SYMBOLS[outcome]}" if opponent else byes[outcome]
                for opponent, colour, outcome in self.games(line)
            ]
            for line in self.lines
        ]

    def _against_each(self, line: Line) -> list[str]:
        results: list[list[str]] = [[] for _line in self.lines]
        for game in self.games(line):
            if game.opponent:
                results[self.line_of[game.opponent] - 1].append(SYMBOLS[game.outcome])
        texts = ("\N{EN SPACE}".join(made) for made in results)  # wide, so that 1 and 0 do not read as 10
        return [
            f"({text})" if text and (line.annulled or other.annulled) else text
            for text, other in zip(texts, self.lines, strict=True)
        ]

    @property
    def title(self) -> str:
        if self.sheet.is_final or not self.lines:
            return gettext("Crosstable")
        if self.sheet.in_play:
            return gettext("Crosstable during round %(round)s") % {"round": self.sheet.rounds}
        return gettext("Crosstable after round %(round)s") % {"round": self.sheet.rounds}

    @property
    def legend(self) -> str:
        if self.is_grid:
            return gettext("Each line has one player’s results against the others. + and − are forfeits.")
        return gettext(
            "3w1 is a win with White against the player on line 3, and 5b½ a draw with Black. "
            "+ and − are forfeits."
        )
