"""The individual tie-breaks of C.07 and their modifiers, in words for someone who has to choose."""

from typing import NamedTuple

from pairing.event import System
from pairing.message import Message, _

EDITION = "2026-03-01"


class Modifier(NamedTuple):
    letter: str  # what its codes start with
    name: Message  # may mention %(n)s, the number in the code
    help: Message
    usual: tuple[str, ...]  # the codes that a picker offers


CUT = Modifier(
    "C",
    _("cut %(n)s"),
    _("Leaves out the least significant one or two values, so that one unlucky pairing does not decide."),
    ("C1", "C2"),
)
MEDIAN = Modifier(
    "M", _("median %(n)s"), _("Leaves out the lowest and the highest one or two values."), ("M1", "M2")
)
LIMIT = Modifier(
    "L",
    _("limit %(n)s"),
    _("Moves the score that an opponent must reach, in steps of half a point."),
    ("L+1", "L+2", "L-1", "L-2"),
)
FORE = Modifier("F", _("from Fore Buchholz"), _("Takes the games of the last round as drawn."), ("F",))
FORFEITS = Modifier(
    "P", _("forfeits as played"), _("Counts a forfeit as a game against the scheduled opponent."), ("P",)
)
REVERSED = Modifier("R", _("reversed"), _("Turns the order round."), ("R",))
UNRATED = Modifier(
    "U",
    _("unrated as %(n)s"),
    _("Gives unrated players this rating. Without it, one unrated player puts the tie-break out of use."),
    ("U1400", "U1000"),
)


class Kind(NamedTuple):
    code: str
    article: str
    name: Message
    help: Message
    modifiers: tuple[Modifier, ...] = ()

    @property
    def needs_ratings(self) -> bool:
        return UNRATED in self.modifiers

    def allowed_in(self, system: System) -> bool:
        """Article 8 bars the Buchholz family from round robins, where everyone meets the same field."""
        return system is not System.ROUND_ROBIN or not self.article.startswith("8.")


_KINDS = (
    Kind(
        "DE",
        "6",
        _("Direct encounter"),
        _("Who did best in the games between the tied players. It shows the place among them."),
        (FORFEITS,),
    ),
    Kind("WIN", "7.1", _("Wins"), _("Rounds that brought a win's points, forfeits and byes included.")),
    Kind("WON", "7.2", _("Games won"), _("Games won over the board.")),
    Kind("BPG", "7.3", _("Games with Black"), _("Games played over the board with the black pieces.")),
    Kind("BWG", "7.4", _("Wins with Black"), _("Games won over the board with the black pieces.")),
    Kind(
        "PS",
        "7.5",
        _("Progressive score"),
        _("The scores after each round, added up. Early wins count for more."),
        (CUT,),
    ),
    Kind(
        "REP",
        "7.6",
        _("Rounds elected to play"),
        _("All rounds, less requested byes, absences and games lost by forfeit."),
    ),
    Kind(
        "STD",
        "7.7",
        _("Standard points"),
        _("The score by 1, ½ and 0, in an event that awards other points."),
    ),
    Kind(
        "TPN",
        "7.8",
        _("Pairing number"),
        _("The lower pairing number goes first. It splits every tie."),
        (REVERSED,),
    ),
    Kind(
        "BH",
        "8.1",
        _("Buchholz"),
        _("The opponents' scores, added up. It rewards meeting stronger opposition."),
        (CUT, MEDIAN, FORFEITS),
    ),
    Kind(
        "AOB",
        "8.2",
        _("Average of opponents' Buchholz"),
        _("The mean Buchholz of the opponents met over the board."),
        (FORE,),
    ),
    Kind(
        "FB",
        "8.3",
        _("Fore Buchholz"),
        _("Buchholz as if every game of the last round were drawn, so it is known before that round."),
        (CUT, MEDIAN, FORFEITS),
    ),
    Kind(
        "SB",
        "9.1",
        _("Sonneborn-Berger"),
        _("Each opponent's score times the points made against them. It rewards beating strong opponents."),
        (CUT, FORFEITS),
    ),
    Kind(
        "KS",
        "9.2",
        _("Koya"),
        _("Points made against those who scored at least half of what was possible. Meant for round robins."),
        (LIMIT,),
    ),
    Kind(
        "ARO",
        "10.1",
        _("Average rating of opponents"),
        _("The mean rating of the opponents met over the board."),
        (CUT, MEDIAN, UNRATED),
    ),
    Kind(
        "TPR",
        "10.2",
        _("Performance rating"),
        _("The opponents' mean rating, raised or lowered by the score made against them."),
        (UNRATED,),
    ),
    Kind(
        "PTP",
        "10.3",
        _("Perfect performance"),
        _("The lowest rating of which this score would be expected against these opponents."),
        (UNRATED,),
    ),
    Kind(
        "APRO",
        "10.4",
        _("Average performance of opponents"),
        _("The mean performance rating of the opponents met over the board."),
        (UNRATED,),
    ),
    Kind(
        "APPO",
        "10.5",
        _("Average perfect performance of opponents"),
        _("The mean perfect performance of the opponents met over the board."),
        (UNRATED,),
    ),
    Kind("RTNG", "10.6", _("Rating"), _("The higher rating goes first."), (REVERSED, UNRATED)),
)
CATALOGUE = {kind.code: kind for kind in _KINDS}


def default_tiebreaks(system: System) -> tuple[str, ...]:
    """C.07 has no default list. These need no ratings, so they work for any field."""
    if system is System.ROUND_ROBIN:
        return ("DE", "WIN", "SB", "KS")
    return ("BH", "SB", "WIN", "DE", "PS")
