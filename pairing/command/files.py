"""The command's input and output."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from enum import IntEnum

from pairing import trf
from pairing.decoding import decode
from pairing.event import System
from pairing.message import Refusal, _
from pairing.trf.records import check_size


class Exit(IntEnum):
    """Those of bbpPairings, and one more."""

    DONE = 0
    NO_LEGAL_PAIRING = 1
    UNEXPECTED = 2
    BAD_REQUEST = 3
    TOO_LARGE = 4
    FILE_ERROR = 5
    DIFFERENCE = 6


def show(text: str) -> None:
    """Print as UTF-8, whatever the terminal claims to be."""
    sys.stdout.buffer.write(text.encode(errors="replace"))
    sys.stdout.buffer.flush()


def complain(reason: object, code: Exit) -> Exit:
    print(reason, file=sys.stderr)
    return code


def load(path: str) -> bytes:
    with open(path, "rb") as file:
        data = file.read(trf.MAX_SIZE + 1)
    check_size(len(data))
    return data


def load_swiss(options: Namespace) -> trf.Report:
    # Names play no part in pairing, and guessing their encoding takes longer than pairing does.
    # So a byte that is not UTF-8 just fills its column.
    text = decode(load(options.file), options.encoding or "utf-8", errors="surrogateescape").text
    if "\0" in text[:4]:
        raise Refusal(_("The file is not UTF-8. Name its encoding, as in --encoding utf-16."))
    report = trf.read(text, strict=True)
    if report.event.system is System.ROUND_ROBIN:
        raise Refusal(_("The file holds a round robin, which the Dutch rules do not pair."))
    return report


def beside(source: str | None, name: str) -> str:
    """Where an output goes. As with bbpPairings, a bare name means the folder of the input."""
    path = name if os.path.dirname(name) or not source else os.path.join(os.path.dirname(source), name)
    if source and os.path.realpath(path) == os.path.realpath(source):
        raise Refusal(_("Writing to %(path)s would destroy the input. Choose another name.", path=path))
    return path


def save(path: str, text: str) -> None:
    """Replace the file in one step, so that nobody ever reads half of it."""
    if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with open(path, "wb") as device:
            device.write(text.encode())
        return
    target = os.path.realpath(path)
    unfinished = f"{target}.{os.getpid()}.part"
    try:
        with open(unfinished, "wb") as file:
            file.write(text.encode())
        os.replace(unfinished, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from error
    finally:
        with suppress(OSError):
            os.remove(unfinished)
