"""`roundwise-engine`: the command line of bbpPairings, and standings and brackets beside it.

Each job is imported only when it is asked for, since starting up takes longer than pairing.
"""

import gc
import os
import sys
from collections.abc import Sequence

from pairing.command.arguments import parse
from pairing.command.files import Exit, complain
from pairing.message import Refusal
from pairing.swiss import NoLegalPairing
from pairing.trf import TooLarge


def main() -> int:
    # An event is a great many small tuples without cycles, which the collector would only walk in vain.
    gc.set_threshold(200_000)
    return run(sys.argv[1:])


def run(arguments: Sequence[str]) -> Exit:
    try:
        return _dispatch(arguments)
    except NoLegalPairing as refusal:
        return complain(refusal, Exit.NO_LEGAL_PAIRING)
    except TooLarge as refusal:
        return complain(refusal, Exit.TOO_LARGE)
    except MemoryError:
        return complain("The event does not fit into memory.", Exit.TOO_LARGE)
    except Refusal as refusal:
        return complain(refusal, Exit.BAD_REQUEST)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
        return Exit.FILE_ERROR
    except OSError as error:
        return complain(f"{error.filename or 'Output'}: {error.strerror}.", Exit.FILE_ERROR)
    except Exception as bug:
        # Left to Python, a crash would exit with 1, which tells the caller that no pairing exists.
        sys.excepthook(type(bug), bug, bug.__traceback__)
        return Exit.UNEXPECTED


def _dispatch(arguments: Sequence[str]) -> Exit:
    options = parse(arguments)
    match options.job:
        case "pair":
            from pairing.command.pair import pair

            return pair(options)
        case "check":
            from pairing.command.check import check

            return check(options)
        case "generate":
            from pairing.command.generate import generate

            return generate(options)
        case "standings":
            from pairing.command.standings import print_standings

            return print_standings(options)
        case "bracket":
            from pairing.command.bracket import print_bracket

            return print_bracket(options)
    return Exit.DONE
