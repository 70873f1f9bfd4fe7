"""Entering and correcting results."""

from django.utils.translation import gettext

from pairing.message import Refusal, _
from tournaments import results
from tournaments.actions.change import Actor, changing
from tournaments.models import Seat, Tournament
from tournaments.results import Result


class Conflict(Refusal):
    """Someone else has entered another result since the actor's page was drawn."""

    def __init__(self, board: int | None, current: str) -> None:
        super().__init__(
            _("Someone else has set board %(board)s to “%(result)s”.", board=board, result=_in_words(current))
        )
        self.current = current


def seats_at(tournament: Tournament, match_id: int) -> tuple[Seat, Seat]:
    """White's seat and Black's, with their match, round and entrants."""
    seats = Seat.objects.filter(match_id=match_id, round__tournament=tournament).order_by("-colour", "id")
    found = list(seats.select_related("match", "round", "entrant"))
    if len(found) != 2:
        raise Refusal(_("That board no longer exists: the round has been changed. Reload the page."))
    return found[0], found[1]


def result_at(white: Seat, black: Seat) -> str:
    return results.code(white.outcome, black.outcome, white.match.adjourned)


def record_result(
    tournament: Tournament, match_id: int, result: Result, *, by: Actor, replacing: str | None = None
) -> None:
    """Set a board's result. `replacing` is the result that the actor saw there."""
    with changing(tournament, by=by) as change:
        white, black = seats_at(tournament, match_id)
        if white.round.published_at is None:
            raise Refusal(_("Publish round %(round)s before entering results.", round=white.round.number))
        current = result_at(white, black)
        if current == result:
            return
        if replacing is not None and current != replacing:
            raise Conflict(white.match.board, current)
        for seat, colour, outcome in zip((white, black), "wb", result.outcomes, strict=True):
            change.update(seat, outcome=outcome.value, colour=colour)
        change.update(white.match, adjourned=result is Result.ADJOURNED)
        message = _(
            "Round %(round)s, board %(board)s, %(white)s – %(black)s: %(result)s.",
            round=white.round.number,
            board=white.match.board,
            white=white.entrant.name,
            black=black.entrant.name,
            result=_in_words(result if current == Result.NONE else f"{current} {result}"),
        )
        change.log("result", message, relies_on=[f"round:{white.round_id}", f"match:{match_id}"])


def _in_words(codes: str) -> str:
    special = {"??": gettext("no result"), "**": gettext("adjourned")}
    return " → ".join(special.get(code) or results.written(code) for code in codes.split())
