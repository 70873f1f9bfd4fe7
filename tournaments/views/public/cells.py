"""Table cells for long lists. Written here, a row takes a tenth of the time that it takes in a template."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString

from tournaments.snapshot import Person


def name(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def linked_name(home: str, person: Person) -> str:
    title = f"<small>{escape(person.title)}</small> " if person.title else ""
    return f'{title}<a href="{home}players/{person.id}/">{name(person.name)}</a>'


def joined(rows: Iterable[str]) -> SafeString:
    """Every piece of users' text in the rows must have been escaped."""
    return SafeString("\n".join(rows))
