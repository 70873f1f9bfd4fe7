"""`bracket`: an empty bracket as text or JSON."""

import json
from argparse import Namespace

from pairing.command.files import Exit, show
from pairing.elimination import Seating, Variant, as_json, as_text, build
from pairing.elimination.slots import SLOVAK_FORMATS
from pairing.message import Refusal, _


def print_bracket(options: Namespace) -> Exit:
    name = options.entrants.lower()
    if name.isdecimal() and len(name) < 10:
        entrants, variant = int(name), Variant(options.variant or Variant.BASE)
    elif name in SLOVAK_FORMATS and options.variant in (None, SLOVAK_FORMATS[name][1]):
        entrants, variant = SLOVAK_FORMATS[name]
    else:
        raise Refusal(_("Give the number of entrants, such as 12, in place of “%(text)s”.", text=name))
    bracket = build(entrants, options.double, variant, Seating(options.seating))
    show(json.dumps(as_json(bracket)) + "\n" if options.json else as_text(bracket))
    return Exit.DONE
