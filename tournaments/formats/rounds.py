"""What Swiss and round-robin events share: they are paired round by round."""

from abc import abstractmethod
from collections.abc import Sequence

from django.utils.translation import gettext

from pairing.event import Colour, Draw, Event, Pair
from pairing.message import Message, _
from pairing.swiss.outlook import Danger
from tournaments import ranking, results
from tournaments.formats.base import Format, Place, Whereabouts
from tournaments.models import Tournament
from tournaments.snapshot import Board, RoundState, Snapshot

Updates = dict[int, dict[str, object]]  # new column values, by entrant id


class RoundByRound(Format):
    has_rounds = True
    pages = ("rounds", "standings", "crosstable", "players")
    desk = "rounds/"

    @abstractmethod
    def prepare(self, snapshot: Snapshot) -> Updates:
        """What has to be settled about the entrants before the next round is paired."""

    @abstractmethod
    def draw(self, event: Event) -> Draw: ...

    @abstractmethod
    def breaches(self, event: Event, draw: Draw) -> list[Message]:
        """The rules that a hand-made draw breaks."""

    @abstractmethod
    def colours(self, event: Event, one: int, other: int) -> Pair:
        """Who has White when these two are seated together by hand."""

    def danger(self, event: Event) -> Danger | None:
        """A dead end in the next round or the one after it."""
        return None

    def virtual_points(self, snapshot: Snapshot) -> dict[int, list[int]]:
        """The acceleration that the next round will be paired with, by entrant id."""
        return {}

    def on_publishing(self, snapshot: Snapshot) -> Updates:
        """What becomes final when the latest round is published."""
        return {}

    def has_started(self, tournament: Tournament) -> bool:
        return tournament.rounds.exists()

    def unfinished(self, snapshot: Snapshot) -> Message | None:
        if snapshot.latest is None:
            return _("No round has been played yet.")
        if snapshot.latest.is_draft:
            return _("Round %(round)s is still a draft. Publish or unpair it.", round=snapshot.latest.number)
        for state in snapshot.rounds:
            if not state.is_decided:
                return needs_results(state, [b for b in state.boards if b.missing or b.adjourned])
        return None

    def places(self, snapshot: Snapshot) -> Sequence[Place]:
        return [Place(*place) for place in ranking.places(snapshot)]

    def whereabouts(self, snapshot: Snapshot) -> dict[int, Whereabouts]:
        if (state := snapshot.current) is None:
            return {}
        stage = gettext("Round %(round)s") % {"round": state.number}
        found, verdicts = {}, results.verdicts()
        for board in state.boards:
            for person, opponent, colour, outcome in (
                (board.white, board.black, Colour.WHITE, board.result[0]),
                (board.black, board.white, Colour.BLACK, board.result[1]),
            ):
                note = verdicts.get(outcome, "")
                found[person.id] = Whereabouts(
                    stage, board.number, colour, opponent.name, note, board.changed_at
                )
        changed = state.byes_changed()
        for person, reason in state.reasons_unpaired():
            found[person.id] = Whereabouts(stage, note=reason, changed_at=changed.get(person.id))
        return found


def needs_results(state: RoundState, boards: Sequence[Board]) -> Message:
    numbers = [str(board.number) for board in boards]
    if len(numbers) == 1:
        return _(
            "Round %(round)s still needs a result on board %(board)s.", round=state.number, board=numbers[0]
        )
    if len(numbers) > 8:
        return _(
            "Round %(round)s still needs results on %(count)s boards.", round=state.number, count=len(numbers)
        )
    return _(
        "Round %(round)s still needs results on boards %(boards)s and %(last)s.",
        round=state.number,
        boards=", ".join(numbers[:-1]),
        last=numbers[-1],
    )
