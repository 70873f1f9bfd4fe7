"""Turning the bytes of a user's file into text."""

from typing import NamedTuple

from pairing.message import Refusal, _


class Decoded(NamedTuple):
    text: str
    encoding: str  # a guess unless the caller named it, so show it and let the user pick another


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> Decoded:
    if not encoding:
        import chardet  # takes longer to import than a round takes to pair

        encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise Refusal(_("The file is not text."))
    try:
        return Decoded(data.decode(encoding, errors).removeprefix("\ufeff"), encoding)
    except LookupError:
        raise Refusal(_("“%(encoding)s” is not a known encoding.", encoding=encoding)) from None
    except UnicodeError:
        raise Refusal(_("The file is not text in the encoding %(encoding)s.", encoding=encoding)) from None


def is_code_page(encoding: str) -> bool:
    """Whether it is one of the legacy encodings, among which a guess can go wrong."""
    return not encoding.lower().startswith(("ascii", "utf"))
