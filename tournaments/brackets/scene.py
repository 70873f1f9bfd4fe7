"""A bracket with its entrants' names: what every page, sheet and JSON file of it shows."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from pairing.elimination.bracket import Match, Round
from pairing.elimination.places import Place, places
from pairing.elimination.result import LOWER, UPPER
from pairing.elimination.slots import Variant
from pairing.elimination.state import Meeting, Nobody, Status, resolve
from pairing.elimination.wiring import Role
from pairing.points import with_halves
from tournaments import snapshot as snapshots
from tournaments.brackets.play import Play, plan_of, preview, read_play
from tournaments.snapshot import Person, Snapshot


class Line(NamedTuple):
    """One side of a match."""

    person: Person | None
    seed: int  # 0 where nobody stands
    text: str  # the name, or "Loser of 12"
    mark: str = ""  # the score, or what stands in for it
    won: bool = False
    is_bye: bool = False


class Card(NamedTuple):
    """A match as it is shown. The words are already translated."""

    meeting: Meeting
    lines: tuple[Line, Line]
    stage: str
    best_of: int
    table: int | None  # while it is being played
    loser_to: Match | None

    @property
    def match(self) -> Match:
        return self.meeting.match

    @property
    def sides(self) -> list[tuple[str, Line]]:
        """Each line with its name in forms."""
        return list(zip(("upper", "lower"), self.lines, strict=True))

    @property
    def label(self) -> str:
        return gettext("%(round)s, match %(match)s") % {"round": self.stage, "match": self.match.number}

    @property
    def status(self) -> str:
        return "called" if self.table else self.meeting.status.value


class Scene:
    def __init__(self, play: Play, people: Sequence[Person]) -> None:
        """`people` are in seed order. A blank sheet has none."""
        self.play = play
        self.state = play.state
        self.bracket = play.state.bracket
        self.people = people

    @cached_property
    def round_of(self) -> dict[str, Round]:
        return {match.key: round for round in self.bracket.rounds for match in round.matches}

    @cached_property
    def places(self) -> list[Place]:
        return places(self.state)

    @cached_property
    def place_of(self) -> dict[int, Place]:
        return {seed: place for place in self.places for seed in place.seeds}

    def blank(self) -> "Scene":
        """The same wiring without names or results."""
        return Scene(Play(self.play.plan, resolve(self.bracket, {})), ())

    def seed_of(self, entrant_id: int) -> int | None:
        return next((seed for seed, person in enumerate(self.people, 1) if person.id == entrant_id), None)

    @property
    def champion(self) -> Person | None:
        seed = self.state.champion
        return self.people[seed - 1] if isinstance(seed, int) else None

    @property
    def summary(self) -> str:
        """Such as "Single elimination · 10 entrants · format 10b"."""
        count, variant = self.bracket.entrants, Variant(self.play.plan.variant)
        parts = [
            gettext("Double elimination") if self.bracket.rules.double else gettext("Single elimination"),
            gettext("%(count)s entrants") % {"count": count},
        ]
        if variant is not Variant.BASE and count < len(self.bracket.slots) and not self.bracket.latecomers:
            parts.append(gettext("format %(name)s") % {"name": f"{count}{variant}"})
        return " · ".join(parts)

    def title(self, round: Round) -> str:
        name, games = round.name.render(gettext), self.play.best_of(round.matches[0])
        return (
            name if games == 1 else gettext("%(round)s, best of %(games)s") % {"round": name, "games": games}
        )

    def departure(self, seed: int) -> str:
        """How an entrant left the event, if they did."""
        if seed not in self.state.departed:
            return ""
        return gettext("Disqualified") if self.play.seeds[seed - 1].disqualified else gettext("Withdrawn")

    def cards(self, meetings: Sequence[Meeting] | None = None) -> list[Card]:
        """These matches, or all, in the active language."""
        bracket, calls = self.bracket, self.play.calls
        stages = {round.key: round.name.render(gettext) for round in bracket.rounds}
        awaited = {Role.WINNER: gettext("Winner of %(match)s"), Role.LOSER: gettext("Loser of %(match)s")}
        bye, walkover = gettext("Bye"), gettext("w/o")

        def line(meeting: Meeting, side: int) -> Line:
            seed, source, result = meeting.between[side], meeting.match.between[side], meeting.result
            if seed is Nobody.BYE:
                return Line(None, 0, bye, is_bye=True)
            if isinstance(seed, Nobody) or meeting.status is Status.UNNEEDED:
                assert not isinstance(source, int)
                return Line(None, 0, awaited[source.role] % {"match": bracket.matches[source.key].number})
            if not self.people:
                return Line(None, seed, "")
            person, won = self.people[seed - 1], meeting.winner == seed
            if result and result.score:
                mark = with_halves(result.score[side])
            elif result and result.walkover:
                mark = walkover if won else "–"
            else:
                mark = "✓" if won else ""
            return Line(person, seed, person.name, mark, won)

        return [
            Card(
                meeting,
                (line(meeting, UPPER), line(meeting, LOWER)),
                stages[self.round_of[meeting.match.key].key],
                self.play.best_of(meeting.match),
                calls[meeting.match.key].table if meeting.match.key in calls else None,
                bracket.after(meeting.match, Role.LOSER),
            )
            for meeting in (self.state.meetings.values() if meetings is None else meetings)
        ]


@lru_cache(maxsize=8)
def scene_of(snapshot: Snapshot) -> Scene | None:
    """The bracket, once it has started. It is shared like its snapshot: treat it as read-only."""
    play = read_play(snapshot.tournament)
    if play is None:
        return None
    if any(seed.entrant_id not in snapshot.by_id for seed in play.seeds):  # someone has joined just now
        snapshot = snapshots.read(snapshot.tournament, staff=snapshot.staff)
    return Scene(play, [snapshot.by_id[seed.entrant_id] for seed in play.seeds])


def draft_of(snapshot: Snapshot) -> Scene:
    """The bracket as it would start now. Raises Refusal if the field is too small or too large."""
    tournament, field = snapshot.tournament, snapshot.expected
    return Scene(preview(tournament, plan_of(tournament), len(field)), field)
