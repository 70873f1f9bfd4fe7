"""A file that someone wants to import: a report file or a backup."""

from pathlib import PurePath
from typing import IO, NamedTuple

from pairing import trf
from pairing.decoding import decode, is_code_page
from pairing.message import Message, _
from pairing.names import clean
from tournaments.exchange.incoming import Plan, plan

MAX_SIZE = 64_000_000


class Upload(NamedTuple):
    name: str
    text: str
    plan: Plan | None  # a backup has none, and needs none
    encoding: str
    assumptions: list[Message]


def read_upload(file: IO[bytes], name: str, encoding: str | None = None) -> Upload:
    """Raises a Refusal that names the cause if a report file cannot be read."""
    name = clean(PurePath(name).name)[:100]
    data = file.read(MAX_SIZE + 1)
    if len(data) > MAX_SIZE:
        raise trf.TooLarge(_("A file can be at most %(limit)s MB.", limit=MAX_SIZE // 1_000_000))
    text, used = decode(data, encoding)
    if text.lstrip().startswith(("{", "[")):
        return Upload(name, text, None, used, [])
    planned = plan(trf.read(text), PurePath(name).stem or "Tournament")
    assumptions = planned.assumptions
    if not encoding and is_code_page(used):
        guess = _(
            "The file's encoding was guessed as %(encoding)s. Check the accents in the names.", encoding=used
        )
        assumptions = [guess, *assumptions]
    return Upload(name, text, planned, used, assumptions)
