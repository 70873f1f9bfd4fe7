"""What the rest of the site may ask of a format, so that it need not know which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from pairing.event import Colour, Draw
from pairing.message import Message
from pairing.points import shared_place
from tournaments.models import Tournament
from tournaments.snapshot import Person, Snapshot


class Cost(NamedTuple):
    rounds: int
    games: int


class Place(NamedTuple):
    """`first` and `last` differ where the place is shared."""

    person: Person
    first: int
    last: int

    @property
    def label(self) -> str:
        return shared_place(self.first, self.last)


class Whereabouts(NamedTuple):
    """Where an entrant is due now. The words are already translated."""

    stage: str  # "Round 3", "Losers' round 2"
    table: int | None = None
    colour: Colour | None = None
    opponent: str = ""  # a name, or "Winner of 21"
    note: str = ""  # in place of a game, or after it: "Half-point bye", "Won", "Out in 9th place"
    changed_at: datetime | None = None  # when a published pairing was last changed


class Meeting(NamedTuple):
    """One of an entrant's matches in a bracket. The words are already translated."""

    stage: str
    opponent: Person | None
    opponent_label: str  # a name, or "Winner of 21"
    result: str  # "Won 2–1", and blank until it is played


class Format(ABC):
    key: Tournament.Format
    has_rounds: bool  # rounds are paired one by one, and `Snapshot.event` describes the event
    pages: tuple[str, ...]  # its public pages, such as "standings"
    desk: str  # where staff run it, below /manage/
    settings: tuple[str, ...] = ()  # the pairing settings that apply to it; they lock once play has begun
    bye_scores = False  # whoever is left over in an odd field gets the pairing-allocated bye
    # Each round is made from the results before it. So the organiser says how many there are, and the
    # pairing can go round byes and barred pairs, as a fixed table or a bracket cannot.
    pairs_freely = False

    @abstractmethod
    def cost(self, entrants: int, tournament: Tournament) -> Cost:
        """What the format takes for a field of this size. The tournament may be unsaved."""

    def foreseen(self, snapshot: Snapshot) -> Sequence[Draw]:
        """The rounds after those paired, where they do not depend on results."""
        return ()

    @abstractmethod
    def has_started(self, tournament: Tournament) -> bool: ...

    @abstractmethod
    def refuses_latecomers(self, tournament: Tournament) -> Message | None:
        """Why nobody can simply be added now, if that is so."""

    @abstractmethod
    def unfinished(self, snapshot: Snapshot) -> Message | None:
        """What stands in the way of finishing, if anything."""

    @abstractmethod
    def places(self, snapshot: Snapshot) -> Sequence[Place]:
        """The ranking so far, best first."""

    @abstractmethod
    def whereabouts(self, snapshot: Snapshot) -> dict[int, Whereabouts]:
        """By entrant id. It is empty before the start."""

    def advice(self, entrants: int, tournament: Tournament) -> Message | None:
        """A warning about these settings for a field of this size."""
        return None

    def renumbers(self, tournament: Tournament) -> bool:
        """Whether a corrected rating moves an entrant even if they have been given a number."""
        return False

    def stranded(self, tournament: Tournament) -> set[str]:
        """Stored results that do not count, since others now meet there. As in `LogEntry.relies_on`."""
        return set()

    def matches(self, snapshot: Snapshot, entrant_id: int) -> Sequence[Meeting]:
        """An entrant's matches so far and the next one, in a format without rounds."""
        return ()
