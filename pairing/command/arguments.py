"""The command line's grammar and its help."""

from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

from pairing.command.files import show
from pairing.message import Message, Refusal

PROGRAM = "roundwise-engine"

_USAGE = """\
%(prog)s --dutch FILE -p [OUT] [-l [LIST]]
       %(prog)s --dutch FILE -c [-l [LIST]]
       %(prog)s --dutch (MODEL -g | -g [CONFIG]) -o OUT [-s SEED] [-l [LIST]]
       %(prog)s standings FILE [--tiebreaks BH/C1,SB] [--round N]
       %(prog)s bracket N [--double] [--variant a] [--seating order] [--json]"""

_DESCRIPTION = """\
Pairs by the FIDE Dutch rules (2026), with the command line of bbpPairings.
FILE is a tournament report file: TRF16, TRF(x), TRF(bx) or TRF26.
`standings` and `bracket` each have a --help of their own."""

_EPILOG = """\
OUT and LIST, when named without a folder, go beside the input file; ./OUT goes here.

CONFIG holds lines of Key=value. What it leaves out is drawn at random or takes its usual value:
  PlayersNumber, RoundsNumber, HighestRating, LowestRating
  DrawPercentage, WhiteWinPercentage, UnratedPercentage
  ForfeitRate (one game in so many)
  RetiredRate, HalfPointByeRate, LateEntryRate (one player in so many)
  PointsForWin, PointsForDraw, PointsForLoss, PointsForZPB, PointsForForfeitLoss, PointsForPAB
  Acceleration (none, baku), Preset (dutch, club), BarredPairs (how many), Tiebreaks (BH/C1,SB)

exit codes:
  0 done                    3 bad request or malformed file   6 -c found a difference
  1 no legal pairing        4 past a limit on size
  2 unexpected error        5 a file could not be accessed"""


class _Parser(ArgumentParser):
    def __init__(self, command: str, description: str, usage: str | None = None, epilog: str = "") -> None:
        name = f"{PROGRAM} {command}".strip()
        super().__init__(
            name, usage, description, epilog, formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False
        )
        self.set_defaults(job=command)

    def error(self, message: str) -> NoReturn:
        """argparse would exit with 2, which here means a crash."""
        values = {"error": message, "usage": self.format_usage().rstrip()}
        raise Refusal(Message("%(error)s\n%(usage)s", values))

    def add_encoding(self) -> None:
        self.add_argument("--encoding", metavar="NAME", help="the input's encoding, such as cp1250")


def parse(arguments: Sequence[str]) -> Namespace:
    """The options, with the name of the job in `job`. It is empty when all has been said already."""
    match arguments:
        case ["standings", *rest]:
            return _standings().parse_args(rest)
        case ["bracket", *rest]:
            return _bracket().parse_args(rest)

    parser = _engine()
    options = parser.parse_args(arguments)
    if options.release or not arguments:
        from importlib.metadata import version

        show(f"Roundwise {version('roundwise')}\n")
        if not arguments:
            parser.print_help()
        if len(arguments) <= 1:
            return options
    if options.burstein:
        parser.error("The Burstein system is not supported. Use --dutch.")
    jobs = {"pair": options.pairs, "check": options.check, "generate": options.config}
    options.job = next((job for job, given in jobs.items() if given is not None), "")
    if not options.dutch or not options.job:
        parser.error("Give --dutch and one of -p, -c and -g.")
    if options.job == "generate":
        if not options.output or (options.file and options.config):
            parser.error("-g needs -o OUT, and takes a model or a configuration, but not both.")
    elif not options.file:
        parser.error("Name the tournament's file after --dutch.")
    elif options.output or options.seed is not None:
        parser.error("-o and -s belong to -g.")
    return options


def _engine() -> _Parser:
    parser = _Parser("", _DESCRIPTION, _USAGE, _EPILOG)
    add = parser.add_argument
    add("file", nargs="?", help=SUPPRESS)
    add("--dutch", action="store_true", help="the pairing system")
    add("--burstein", action="store_true", help=SUPPRESS)
    job = parser.add_mutually_exclusive_group().add_argument
    job("-p", dest="pairs", nargs="?", const="", metavar="OUT", help="pair the next round")
    job(
        "-c",
        dest="check",
        action="store_const",
        const=True,
        help="check every round, and the ranks if the file names its tie-breaks",
    )
    job("-g", dest="config", nargs="?", const="", metavar="CONFIG", help="generate a random tournament")
    add("-o", dest="output", metavar="OUT", help="where the generated tournament goes")
    add("-s", dest="seed", type=int, help="the same seed generates the same tournament")
    add(
        "-l",
        dest="checklist",
        nargs="?",
        const="",
        metavar="LIST",
        help="write everyone's colours, preference and floats (default: FILE with the ending .list)",
    )
    add("-r", "--version", dest="release", action="store_true", help="print the version")
    parser.add_encoding()
    return parser


def _standings() -> _Parser:
    parser = _Parser("standings", "Prints CSV in rank order: rank,number,name,points, then the tie-breaks.")
    add = parser.add_argument
    add("file", metavar="FILE", help="a tournament report file")
    add("--tiebreaks", metavar="CODES", help="such as BH/C1,SB (default: the file's, or else the usual ones)")
    add("--round", type=int, metavar="N", help="as they stood after round N")
    parser.add_encoding()
    return parser


def _bracket() -> _Parser:
    parser = _Parser("bracket", "Draws an elimination bracket.")
    add = parser.add_argument
    add("entrants", metavar="N", help="how many take part, or the name of a format, such as 10b")
    add("--double", action="store_true", help="double elimination")
    add("--variant", type=str.lower, choices=("base", "a", "b", "c"), help="where the byes go")
    add("--seating", type=str.lower, choices=("seed", "order"), default="seed", help="who takes which slot")
    add("--json", action="store_true", help="print the slots and matches as JSON")
    return parser
