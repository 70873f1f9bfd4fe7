"""What Swiss and round-robin events share: they are paired round by round."""

from abc import abstractmethod
from collections.abc import Sequence

from django.utils.translation import gettext

from pairing.event import Colour, Draw, Event, Outcome
from pairing.message import Message, _
from tournaments import ranking, results
from tournaments.formats.base import Format, Place, Whereabouts
from tournaments.models import Tournament
from tournaments.snapshot import Board, RoundState, Snapshot

Updates = dict[int, dict[str, object]]  # new column values, by entrant id


class RoundByRound(Format):
    has_rounds = True
    pages = ("rounds", "standings", "crosstable", "players")
    desk = "rounds/"
    bye_scores: bool  # whether whoever is left over in an odd field gets the pairing-allocated bye
    needs_results: bool  # whether a round's pairing depends on the results before it

    @abstractmethod
    def prepare(self, snapshot: Snapshot) -> Updates:
        """What has to be settled about the entrants before the next round is paired."""

    @abstractmethod
    def draw(self, event: Event) -> Draw: ...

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
        if (state := snapshot.latest) is None:
            return {}
        stage = gettext("Round %(round)s") % {"round": state.number}
        found = {}
        for board in state.boards:
            note = board.written
            for person, opponent, colour in (
                (board.white, board.black, Colour.WHITE),
                (board.black, board.white, Colour.BLACK),
            ):
                found[person.id] = Whereabouts(
                    stage, board.number, colour, opponent.name, note, board.changed_at
                )
        names = {outcome: results.bye_name(outcome) for outcome in {o for _person, o in state.unpaired}}
        for person, outcome in state.unpaired:
            withdrawn = outcome is Outcome.ZERO_BYE and person.withdrawn_in(state.number)
            found[person.id] = Whereabouts(stage, note=gettext("Withdrawn") if withdrawn else names[outcome])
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
