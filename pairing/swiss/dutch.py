"""Pairing a round by the FIDE Dutch rules (C.04.3, 2026), or by the club preset of them."""

from pairing.event import Draw, Event
from pairing.swiss.bracket import pair_bracket
from pairing.swiss.colours import seated
from pairing.swiss.completion import legal_completions, place_bye
from pairing.swiss.field import BYE, Field
from pairing.swiss.matching.options import Options
from pairing.swiss.weights import Bracket


def pair_round(event: Event) -> Draw:
    """Pair the next round, leaving out those who are absent from it.

    Raises NoLegalPairing when every draw would break an absolute rule.
    """
    field = Field(event)
    return best_draw(field, legal_completions(field))


def best_draw(field: Field, completions: Options) -> Draw:
    """Choose among the completions, bracket by bracket from the top score down (art. 1.9.2)."""
    place_bye(field, completions)
    groups = [left for group in field.score_groups if (left := group & completions.vertices)]
    pairs = []
    reached = 0
    for residents, next_group in zip(groups, [*groups[1:], 0], strict=False):
        further = completions.vertices & ~(reached | residents | next_group)
        bracket = Bracket(reached & completions.vertices, residents, next_group, further)
        pairs += pair_bracket(field, completions, bracket)
        reached |= residents

    boards = [(field.player[higher], field.player[lower]) for higher, lower in pairs]
    boards.sort(key=lambda pair: (-pair[0].score, -pair[1].score, pair[0].number))  # C.04.2 art. 3.6
    return Draw(
        tuple(seated(field.event, higher, lower) for higher, lower in boards),
        field.player[completions.mate[BYE]].number if field.seats >> BYE & 1 else None,
    )
