"""What the explanations of opponents and of colours have in common."""

from typing import NamedTuple

from pairing.event import Event
from pairing.message import Message, _
from pairing.names import spoken


class Reason(NamedTuple):
    message: Message
    article: str = ""  # of C.04.3


def name(event: Event, number: int) -> Message | str:
    return spoken(event.players[number - 1].name) or _("player %(number)s", number=number)
