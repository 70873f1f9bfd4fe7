"""Sentences for people, kept apart from their values so that a caller can translate them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Message(NamedTuple):
    template: str
    values: Mapping[str, object]

    def render(self, translate: Callable[[str], str]) -> str:
        """The sentence with its values filled in. A value may itself be a message."""
        values = {k: v.render(translate) if isinstance(v, Message) else v for k, v in self.values.items()}
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render(str)


def _(template: str, /, **values: object) -> Message:
    """Mark a sentence for translation: `_("Line %(line)s is too short.", line=3)`."""
    return Message(template, values)


class Refusal(Exception):
    """An expected "no": bad input or an impossible request, with the reason. Anything else is a bug."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    def __str__(self) -> str:
        return str(self.message)
