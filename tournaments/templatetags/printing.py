"""Tags and filters for print templates."""

import re

from django import template
from django.utils.safestring import SafeString

from tournaments.printing.menu import menu

register = template.Library()
register.simple_tag(menu, name="print_menu")


@register.filter
def css_string(text: object) -> SafeString:
    """Text as a quoted CSS string, safe inside <style>."""
    return SafeString('"' + re.sub(r"[^\w ]", lambda found: f"\\{ord(found[0]):06x} ", str(text)) + '"')
