"""Reading tie-break codes such as BH/C1, however they are spelled."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pairing.event import System
from pairing.message import Message, Refusal, _
from pairing.standings.catalogue import CATALOGUE, Kind, Modifier

MAX_TIEBREAKS = 30  # in a list that a tournament keeps
_FORMER_CODES = {"GE": "REP"}
_MODIFIER = r"[-/ ]*([CM][12]|L[+-][1-9][0-9]?|U[1-9][0-9]{2,3}|[PFR])"


class Tiebreak(NamedTuple):
    kind: Kind
    modifiers: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return "/".join((self.kind.code, *self.modifiers))

    @property
    def name(self) -> Message:
        """For people: "Buchholz, cut 1"."""
        name = self.kind.name
        for modifier in self.kind.modifiers:
            for code in self.modifiers:
                if code[0] == modifier.letter:
                    detail = modifier.name._replace(values={"n": code[1:]})
                    name = _("%(tiebreak)s, %(modifier)s", tiebreak=name, modifier=detail)
        return name

    @property
    def modified_by(self) -> list[Modifier]:
        return [
            each for each in self.kind.modifiers if any(code[0] == each.letter for code in self.modifiers)
        ]

    @property
    def needs_all_rated(self) -> bool:
        """Article 10: it is dropped if anyone is unrated, unless it says what they count as."""
        return self.kind.needs_ratings and not self.amount("U")

    def amount(self, letter: str) -> int:
        """The number that follows a modifier's letter, or 0 without that modifier."""
        return next((int(code[1:]) for code in self.modifiers if code[0] == letter), 0)


def parse_tiebreak(code: str) -> Tiebreak:
    """Read one code, in the Handbook's spelling (BH-C1) or a report file's (BH/C1), in either case."""
    name, *rest = re.split(r"[-/ ]", code.strip().upper(), maxsplit=1)
    kind = CATALOGUE.get(_FORMER_CODES.get(name, name))
    if kind is None:
        raise Refusal(
            _(
                "“%(code)s” is not a tie-break. The codes are %(codes)s.",
                code=code.strip(),
                codes=", ".join(CATALOGUE),
            )
        )
    written = "".join(rest)
    modifiers = re.findall(_MODIFIER, written)
    letters = [modifier.letter for modifier in kind.modifiers]
    if re.sub(_MODIFIER, "", written) or any(modifier[0] not in letters for modifier in modifiers):
        raise Refusal(_wrong_modifier(code.strip(), kind))
    if len({modifier[0].replace("M", "C") for modifier in modifiers}) < len(modifiers):
        raise Refusal(_("“%(code)s” has two modifiers for one thing. Keep one of them.", code=code.strip()))
    return Tiebreak(kind, tuple(sorted(modifiers, key=lambda modifier: letters.index(modifier[0]))))


def parse_tiebreaks(codes: str | Iterable[str], system: System) -> tuple[str, ...]:
    """The list in its standard spelling, or a Refusal if it is unreadable or the rules forbid it.

    A string is split at commas and semicolons. A leading PTS is dropped, since points always rank first.
    """
    listed = [code for code in (re.split("[,;]", codes) if isinstance(codes, str) else codes) if code.strip()]
    if listed and listed[0].strip().upper() == "PTS":
        del listed[0]
    standard: list[str] = []
    for tiebreak in map(parse_tiebreak, listed):
        if not tiebreak.kind.allowed_in(system):
            raise Refusal(
                _(
                    "%(name)s (%(code)s) must not be used in a round robin, where everyone meets "
                    "the same opponents (C.07 article 8). Sonneborn-Berger (SB) is the usual choice.",
                    name=tiebreak.kind.name,
                    code=tiebreak.code,
                )
            )
        if tiebreak.code in standard and tiebreak.kind.code != "DE":
            raise Refusal(
                _(
                    "%(code)s is listed twice. Only direct encounter can split a tie "
                    "at a second attempt (C.07 article 4.3).",
                    code=tiebreak.code,
                )
            )
        standard.append(tiebreak.code)
    return tuple(standard)


def _wrong_modifier(code: str, kind: Kind) -> Message:
    if not kind.modifiers:
        return _("“%(code)s” is not a tie-break: %(kind)s takes no modifier.", code=code, kind=kind.code)
    return _(
        "“%(code)s” is not a tie-break: %(kind)s takes modifiers such as %(modifiers)s.",
        code=code,
        kind=kind.code,
        modifiers=", ".join(f"/{usual}" for modifier in kind.modifiers for usual in modifier.usual),
    )
