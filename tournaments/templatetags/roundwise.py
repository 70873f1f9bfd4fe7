"""Tags and filters that every template has."""

from django import template
from django.utils.translation import gettext

from pairing.message import Message
from pairing.points import with_halves
from tournaments import navigation, results

register = template.Library()

register.filter("points", with_halves)
register.filter("written", results.written)
register.filter("bye_name", results.bye_name)
register.simple_tag(navigation.public_tabs)
register.simple_tag(navigation.staff_tabs)


@register.filter
def said(message: Message) -> str:
    """A sentence from `pairing` or the log, translated."""
    return message.render(gettext)
