"""The formats side by side, for someone who has to choose."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from pairing.message import Message
from tournaments.formats import FORMATS, Cost
from tournaments.models import Tournament

Format = Tournament.Format
_ABOUT = {
    Format.SWISS: _("Everyone plays every round, against someone on a similar score."),
    Format.ROUND_ROBIN: _("Everyone meets everyone: once, or twice if you choose so in Settings."),
    Format.SINGLE: _("One loss and you are out."),
    Format.DOUBLE: _("Two losses and you are out."),
}


class Offer(NamedTuple):
    """A format, and what it would take for this field."""

    key: str
    label: str
    about: str
    cost: Cost | None
    advice: Message | None


def offers(entrants: int, tournament: Tournament) -> list[Offer]:
    return [
        Offer(
            key,
            str(Format(key).label),
            str(_ABOUT[Format(key)]),
            format.cost(entrants, tournament) if entrants > 1 else None,
            format.advice(entrants, tournament),
        )
        for key, format in FORMATS.items()
    ]
