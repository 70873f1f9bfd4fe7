"""Single and double elimination."""

from tournaments.formats.base import Format

FORMATS: tuple[Format, ...] = ()
