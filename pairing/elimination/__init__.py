"""Single and double elimination. A bracket is wiring plus results; who stands where is derived."""

from pairing.elimination.bracket import Bracket, as_json, build
from pairing.elimination.slots import Seating, Variant
from pairing.elimination.text import as_text

__all__ = ["Bracket", "Seating", "Variant", "as_json", "as_text", "build"]
