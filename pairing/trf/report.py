"""What a report file holds, and how reading one can fail."""

from datetime import date
from typing import NamedTuple

from pairing.event import Event
from pairing.message import Message, Refusal, _


class Details(NamedTuple):
    """The header: what a rating officer needs and an engine does not."""

    name: str = ""
    city: str = ""
    federation: str = ""
    start: date | None = None
    end: date | None = None
    chief_arbiter: str = ""
    deputies: tuple[str, ...] = ()
    time_control: str = ""  # in words
    time_code: str = ""  # in seconds, such as 40/6000+30:900+30
    round_dates: tuple[date | None, ...] = ()


class Report(NamedTuple):
    event: Event
    details: Details = Details()
    ranks: tuple[int, ...] = ()  # the place of each of event.players, 0 where none is given
    numbers: tuple[int, ...] = ()  # the starting number that the file gave each of event.players
    assumptions: tuple[Message, ...] = ()  # all that was taken for granted in reading it
    obstacles: tuple[Message, ...] = ()  # what an engine must be told before it pairs the next round


class BadReport(Refusal):
    """A file that cannot be read. `line` is None when no one line is at fault."""

    def __init__(self, cause: Message, line: int | None = None) -> None:
        super().__init__(_("Line %(line)s: %(cause)s", line=line, cause=cause) if line else cause)
        self.cause = cause
        self.line = line


class TooLarge(BadReport):
    """A file past the limit on size, players or rounds."""
