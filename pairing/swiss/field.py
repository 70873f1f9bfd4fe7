"""The players to be paired, and who may meet whom (C1 to C3, C.04.3 art. 2.1)."""

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import attrgetter

from pairing.event import Colour, Event
from pairing.swiss.history import Float, PlayerState, Preference, Strength, player_states
from pairing.swiss.matching.sets import Graph, highest, members, set_of

BYE = 0  # the seat of the bye, which counts as one more opponent in an odd field


class Field:
    """Everyone present has a *seat*: 1 for the lowest-ranked player, and upwards from there.

    A set of seats is an integer with those bits set, so its highest bit is its highest-ranked player.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        self.round = event.paired + 1
        self.states = player_states(event)
        ranked = sorted([s for s in reversed(self.states) if s.present], key=attrgetter("score"))
        self.player = dict(enumerate(ranked, 1))
        self.seat = {state.number: seat for seat, state in self.player.items()}
        self.everyone = (1 << len(ranked) + 1) - 2
        self.seats = self.everyone | len(ranked) % 2 << BYE
        self.score_groups = self.by(attrgetter("score"))[::-1]

        # Players of one kind count alike under the colour and float criteria.
        self._kinds = self.by(attrgetter("preference", "last_float", "float_before_last", "may_have_bye"))
        down, up = Float.DOWN, Float.UP
        self.by_preference = self._merged(lambda p: _as_it_counts(p.preference))
        self.by_downfloats = self._merged(lambda p: (p.last_float is down, p.float_before_last is down))
        self.by_upfloats = self._merged(lambda p: (p.last_float is up, p.float_before_last is up))
        self.may_have_bye = self._having(lambda p: p.may_have_bye)

    @cached_property
    def by_unplayed(self) -> list[int]:
        return self.by(attrgetter("unplayed"))

    def by(self, key: Callable[[PlayerState], Hashable]) -> list[int]:
        """The field, divided into sets of players who agree on a key."""
        sets: dict[Hashable, int] = {}
        for seat, value in enumerate(map(key, self.player.values()), 1):
            sets[value] = sets.get(value, 0) | 1 << seat
        return list(sets.values())

    def first(self, seats: int) -> PlayerState:
        return self.player[highest(seats)]

    def numbers(self, seats: int) -> tuple[int, ...]:
        """The pairing numbers of a set of players, by rank."""
        return tuple(self.player[seat].number for seat in members(seats & self.everyone))

    def met(self) -> Graph:
        """C1: whom each player has already played."""
        bits = [0] * (len(self.states) + 1)
        for number, seat in self.seat.items():
            bits[number] = 1 << seat
        met = {}
        for seat, player in self.player.items():
            opponents = 0
            for number in player.opponents:
                opponents |= bits[number]
            met[seat] = opponents
        return met

    def clashing(self) -> Graph:
        """C3: who has the same absolute colour preference, neither being a topscorer."""
        ordinary = sum(group for group in self.score_groups if not self.first(group).topscorer)
        clashing: Graph = {}
        for colour in Colour:
            need = colour, Strength.ABSOLUTE
            alike = ordinary & sum(s for s in self.by_preference if self.first(s).preference[:2] == need)
            clashing |= dict.fromkeys(members(alike), alike)
        return clashing

    def barred(self) -> Graph:
        """Whom the event's own rules keep apart in this round."""
        barred: Graph = {}
        for bar in self.event.bars_in(self.round):
            seats = [self.seat[number] for number in bar.players if number in self.seat]
            together = set_of(seats)
            for seat in seats:
                barred[seat] = barred.get(seat, 0) | together
        return barred

    def compatible(self) -> Graph:
        """Each seat's possible opponents. By C2 the bye is one only for those who may have it."""
        seats = self.seats
        graph = {seat: seats ^ (met | 1 << seat) for seat, met in self.met().items()}
        for obstacle in (self.clashing(), self.barred()):
            for seat, others in obstacle.items():
                graph[seat] &= ~others
        if seats >> BYE & 1:
            graph[BYE] = self.may_have_bye
            for seat in members(self.everyone ^ self.may_have_bye):
                graph[seat] ^= 1 << BYE
        return graph

    def _merged(self, key: Callable[[PlayerState], Hashable]) -> list[int]:
        sets: dict[Hashable, int] = {}
        for kind in self._kinds:
            value = key(self.first(kind))
            sets[value] = sets.get(value, 0) | kind
        return list(sets.values())

    def _having(self, test: Callable[[PlayerState], bool]) -> int:
        return sum(kind for kind in self._kinds if test(self.first(kind)))


def _as_it_counts(preference: Preference) -> Hashable:
    """How a preference came about matters only if it is absolute (art. 5.2.2, C10 and C11)."""
    return preference if preference.strength is Strength.ABSOLUTE else preference[:2]
