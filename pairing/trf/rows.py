"""The player lines (record 001), each read by itself."""

import re
import unicodedata
from typing import NamedTuple

from pairing.event import ABSENCES, MAX_PLAYERS, MAX_ROUNDS, Colour, Game, Outcome, Player
from pairing.message import Message, _
from pairing.names import clean
from pairing.order import TITLES
from pairing.trf.records import FIRST_ROUND_COLUMN, ROUND_WIDTH, Line, Records, too_many_rounds
from pairing.trf.report import BadReport, TooLarge

# A round that says nothing. It equals ABSENT, but only a cell that *is* this one may hide a bye.
BLANK = Game(0, None, Outcome.ZERO_BYE)

_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}
_TITLES = {title: title for title in TITLES} | _OLD_TITLES
_SEXES = {"m": "m", "w": "w", "f": "w"}
_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "-": None, " ": None}
_OUTCOMES = {outcome.value: outcome for outcome in Outcome} | {"½": Outcome.DRAW, "*": Outcome.PENDING}
_RETYPED = str.maketrans("\xa0–—−", " ---")  # what a word processor makes of blanks and hyphens
_BYES = ABSENCES | {Outcome.PAIRING_BYE}
# Before byes had codes of their own, they were written as games against nobody.
_OLD_BYES = {
    **dict.fromkeys("+1W", Outcome.PAIRING_BYE),
    **dict.fromkeys("=½D", Outcome.HALF_BYE),
    **dict.fromkeys("-0L", Outcome.ZERO_BYE),
}
_ORDINARY_GAMES = {f" {colour} {code}": (colour, Outcome(code)) for colour in Colour for code in "1=0WDL+-?"}
# Columns 48 to 85: the gaps around the rating, the federation, the birth date and the points.
_ALIGNED = re.compile(r"\D[\d\s]{4}\s.{3}\s.{22}\s(?:[-\d\s]{2}[.,]\d|[-\d\s]{4}|\d[.,]\d[\d\s])\s")


class Row(NamedTuple):
    line: Line
    player: Player  # with the file's starting number, and without games
    games: list[Game]  # opponents are the file's starting numbers
    points: int | None
    rank: int


def read_rows(records: Records) -> list[Row]:
    lines = records.all("001")
    if not lines:
        raise BadReport(_("This is not a tournament report file: it has no player lines, starting with 001."))
    if len(lines) > MAX_PLAYERS:
        raise TooLarge(_("An event can have at most %(limit)s players.", limit=MAX_PLAYERS))
    known: dict[str, Game] = {}
    return [_row(records, _aligned(records, line), known) for line in lines]


def _aligned(records: Records, line: Line) -> Line:
    """The line with one character to a column, however its writer counted accented letters."""
    if _fits(line.text):
        return line
    if not line.text.isascii():
        name_end = len(line.text.encode(errors="replace")[:47].decode(errors="ignore"))
        by_bytes = line.text[:name_end].ljust(47) + line.text[name_end:]
        for text in (unicodedata.normalize("NFC", line.text), by_bytes):
            if _fits(text):
                records.assume(
                    _("Names with accents had pushed their lines out of place; they were realigned.")
                )
                return Line(line.number, text)
    raise line.fault(
        _(
            "The columns of this player line are out of place. "
            "The name belongs in columns 15-47, the rating in 49-52 and the points in 81-84."
        )
    )


def _fits(text: str) -> bool:
    return bool(_ALIGNED.match(text.ljust(85), 47)) and not text[8:9].strip()


def _row(records: Records, line: Line, known: dict[str, Game]) -> Row:
    text = line.text
    number = line.whole(text[4:8].strip())
    if not number:
        raise line.fault(_("The player has no starting number in columns 5-8."))
    title = text[10:13].strip()
    if title and title.upper() not in _TITLES:
        records.assume(_("“%(title)s” is not a FIDE playing title, and was left out.", title=title))
    player = Player(
        number,
        name=clean(text[14:48]),
        rating=line.whole(text[48:52].strip()),
        title=_TITLES.get(title.upper(), ""),
        federation=text[53:56].strip().upper(),
        fide_id=text[57:68].strip().lstrip("0"),
        sex=_SEXES.get(text[9:10].lower(), ""),
        birth=_birth(text[69:79].strip()),
    )
    starts = range(FIRST_ROUND_COLUMN - 1, len(text), ROUND_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise too_many_rounds(line)
    games = []
    for round_number, start in enumerate(starts, 1):
        cell = text[start : start + ROUND_WIDTH]
        game = known.get(cell)
        if game is None:
            game = known[cell] = _game(records, line, round_number, cell)
        games.append(game)
    points = text[80:84].strip()
    return Row(line, player, games, line.points(points) if points else None, line.whole(text[85:89].strip()))


def _birth(text: str) -> str:
    """YYYY/MM/DD, or as much of it as is certain."""
    if not text:
        return ""
    parts = text.replace(".", "/").replace("-", "/").split("/")
    if len(parts[-1]) == 4:
        parts = parts[-1:]  # day and month could stand in either order
    known = []
    for part, values in zip(parts, (range(1000, 10000), range(1, 13), range(1, 32)), strict=False):
        if not (part.isdecimal() and int(part) in values):
            break
        known.append(f"{int(part):02}")
    return "/".join(known)


def _game(records: Records, line: Line, round_number: int, cell: str) -> Game:
    ordinary = _ORDINARY_GAMES.get(cell[6:])
    digits = cell[:6].lstrip(" 0")
    if ordinary and digits.isdecimal():
        return Game(int(digits), *ordinary)

    cell = cell.translate(_RETYPED).ljust(ROUND_WIDTH)
    digits, colour, code = cell[:6].lstrip(" 0"), cell[7].lower(), cell[9].upper()
    readable = (not digits or digits.isdecimal()) and colour in _COLOURS and cell[6] == cell[8] == " "
    outcome = _OUTCOMES.get(code)
    if readable and digits:
        if code == " ":
            if not records.obstacles:
                records.obstacles.append(_("Round %(round)s has games without a result.", round=round_number))
            outcome = Outcome.PENDING
        if outcome and outcome not in _BYES:
            return Game(int(digits), _COLOURS[colour], outcome)
    elif readable:
        if code == " ":
            return BLANK
        if outcome in _BYES:
            return Game(0, None, Outcome(code))
        if code in _OLD_BYES:
            if code in "10WDL":
                fault = _("Round %(round)s has a result but no opponent.", round=round_number)
                records.doubt(line, fault, _old_bye(code))
            else:
                records.assume(_old_bye(code))
            return Game(0, None, _OLD_BYES[code])
    raise line.fault(
        _(
            "Round %(round)s reads “%(cell)s”, which is neither a game, such as “12 w 1”, "
            "nor a bye, such as “0000 - H”, in columns %(first)s-%(last)s.",
            round=round_number,
            cell=cell.strip(),
            first=FIRST_ROUND_COLUMN + ROUND_WIDTH * (round_number - 1) + 2,
            last=FIRST_ROUND_COLUMN + ROUND_WIDTH * round_number - 1,
        )
    )


def _old_bye(code: str) -> Message:
    kinds = {
        Outcome.PAIRING_BYE: _("the pairing-allocated bye"),
        Outcome.HALF_BYE: _("a half-point bye"),
        Outcome.ZERO_BYE: _("an absence"),
    }
    return _("“%(code)s” without an opponent was read as %(kind)s.", code=code, kind=kinds[_OLD_BYES[code]])
