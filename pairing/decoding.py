"""Turning the bytes of a user's file into text."""

from typing import NamedTuple

from pairing.message import Refusal, _


class Decoded(NamedTuple):
    text: str
    encoding: str  # a guess unless the caller named it, so show it and let the user pick another


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    encoding = encoding or _guess(data)
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except LookupError:
        raise Refusal(_("“%(encoding)s” is not a known encoding.", encoding=encoding)) from None
    except UnicodeError:
        raise Refusal(_("The file is not text in the encoding %(encoding)s.", encoding=encoding)) from None


def _guess(data: bytes) -> str:
    # In a table of numbers, the few words that tell encodings apart would be drowned out by the rest.
    telling = b" ".join([word for word in data.split() if not word.isascii() or 0 in word])
    if not telling:
        return "utf-8"
    import chardet  # takes longer to import than a round takes to pair

    return chardet.detect(telling)["encoding"] or "utf-8"
