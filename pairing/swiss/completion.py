"""The ways in which a round can be completed (C4 and C5, C.04.3 art. 2.2 and 2.3)."""

from pairing.event import System
from pairing.swiss.dead_end import no_legal_pairing
from pairing.swiss.field import BYE, Field
from pairing.swiss.matching.largest import enlarge
from pairing.swiss.matching.options import Options
from pairing.swiss.matching.sets import Mates, members


def legal_completions(field: Field) -> Options:
    """C4: every pairing of the whole field within C1 to C3. Raises NoLegalPairing if there is none."""
    graph = field.compatible()
    mate: Mates = {}
    stuck = enlarge(graph, mate, field.seats, field.seats)
    if stuck.roots:
        raise no_legal_pairing(field, graph, mate, stuck.roots)
    return Options(graph, field.seats, mate)


def place_bye(field: Field, completions: Options) -> None:
    """C5: keep the completions that give the bye to as low a score as possible.

    The club rules go further, and give it to the lowest-ranked player possible.
    """
    if not field.seats >> BYE & 1:
        return
    group = next(group for group in reversed(field.score_groups) if completions.insist(BYE, group))
    if field.event.system is System.CLUB:
        next(seat for seat in reversed(members(group)) if completions.insist(BYE, 1 << seat))
        completions.settle(BYE)
