"""A report file as typed lines, the values in their columns, and the notes taken while reading them."""

import re
from collections import defaultdict
from typing import NamedTuple

from pairing.event import MAX_ROUNDS, POINT
from pairing.message import Message, _
from pairing.names import clean
from pairing.trf.report import BadReport, TooLarge

MAX_SIZE = 16_000_000  # room for the most players and rounds that the columns can hold
MAX_LINES = 100_000
FIRST_ROUND_COLUMN = 90  # each round is ten columns: two blanks, opponent, colour and result
ROUND_WIDTH = 10

_POINTS = re.compile(r"([-+]?)(?=[.,]?\d)(\d{0,4})(?:[.,](\d?)0*)?", re.ASCII)


class Line(NamedTuple):
    number: int
    text: str

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[3:].strip()

    def columns(self, first: int, last: int | None = None) -> str:
        """Columns are counted as the standard counts them: from 1, both ends included."""
        return self.text[first - 1 : last].strip()

    def fault(self, cause: Message) -> BadReport:
        return BadReport(cause, self.number)

    def whole(self, text: str) -> int:
        """A whole number; a blank is 0."""
        if text.isdecimal() and len(text) < 10:
            return int(text)
        if text:
            raise self.fault(_("“%(text)s” stands where a whole number belongs.", text=text[:20]))
        return 0

    def round(self, text: str) -> int:
        """A round number; a blank is 0."""
        number = self.whole(text)
        if number > MAX_ROUNDS:
            raise too_many_rounds(self)
        return number

    def points(self, text: str) -> int:
        """Points in tenths."""
        found = _POINTS.fullmatch(text)
        if not found:
            raise self.fault(
                _("“%(text)s” stands where points with at most one decimal belong.", text=text[:20])
            )
        sign, whole, tenths = found.groups()
        points = int(whole or 0) * POINT + int(tenths or 0)
        return -points if sign == "-" else points


def _without_controls(text: str) -> str:
    """A blank for each character that a database or a terminal would act on, so the columns stay put."""
    return text if text.isprintable() else re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", " ", text)


def too_many_rounds(line: Line) -> TooLarge:
    return TooLarge(_("An event can have at most %(limit)s rounds.", limit=MAX_ROUNDS), line.number)


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise TooLarge(_("A report file can be at most %(limit)s MB.", limit=MAX_SIZE // 1_000_000))


class Records:
    """The lines of one file by record type, and what had to be assumed about them."""

    def __init__(self, text: str, strict: bool) -> None:
        self.strict = strict
        self.assumptions: dict[str, Message] = {}  # by their text, so that each is said once
        self.obstacles: list[Message] = []
        self._lines: defaultdict[str, list[Line]] = defaultdict(list)

        check_size(len(text))
        # Not splitlines(), which also breaks at characters that can stand in a name.
        lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
        if len(lines) > MAX_LINES:
            raise TooLarge(_("A report file can have at most %(limit)s lines.", limit=MAX_LINES))
        for number, content in enumerate(lines, 1):
            line = Line(number, _without_controls(content).strip())
            if not line.text[3:4].strip():  # a ruler such as 0123456789 is no record 012
                self._lines[line.code].append(line)

    def all(self, *codes: str) -> list[Line]:
        """The lines of these types that hold anything, in the order of the file."""
        return sorted(line for code in codes for line in self._lines[code] if len(line.text) > 3)

    def last(self, *codes: str) -> Line | None:
        lines = self.all(*codes)
        return lines[-1] if lines else None

    def value(self, code: str) -> str:
        lines = self.all(code)
        return clean(lines[0].value) if lines else ""

    def assume(self, assumption: Message) -> None:
        self.assumptions[str(assumption)] = assumption

    def doubt(self, line: Line, fault: Message, remedy: Message) -> None:
        """A fault that an import works around, saying how, and that an engine refuses."""
        if self.strict:
            raise line.fault(fault)
        self.assume(_("%(fault)s %(remedy)s", fault=fault, remedy=remedy))
