"""Names as people type them."""

import re
import unicodedata

from pairing.order import fold

# Control characters, direction overrides, and what has no width. The two joiners stay: Persian and the
# Indian scripts spell with them.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
_PUNCTUATION = str.maketrans(",.-–()", "      ", "'`´")


def clean(text: str) -> str:
    """One line of plain text, with single spaces and each accented letter as one character."""
    if not text.isprintable():
        text = _UNSEEN.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def words(name: str) -> list[str]:
    """The parts of a name without case, accents or punctuation."""
    return fold(name).translate(_PUNCTUATION).split()


def likeness(name: str) -> str:
    """Equal for names that could be one person's: "Müller, Jürgen" and "jurgen muller"."""
    return " ".join(sorted(words(name)))


def spoken(name: str) -> str:
    """ "Berg, Anna" as "Anna Berg", since a comma inside a name breaks up the sentence around it."""
    surname, _, given = name.partition(",")
    return f"{given.strip()} {surname.strip()}".strip()
