"""The initial order of a field (C.04.2 art. 2.2): rating, then title, then the alphabet."""

import unicodedata
from functools import lru_cache

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_TITLE_RANK = {title: rank for rank, title in enumerate(TITLES)}

# Letters with a stroke, and ligatures, which Unicode does not take apart.
_BASE_LETTERS = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)


@lru_cache(maxsize=32768)
def fold(text: str) -> str:
    """Text without case or accents, for sorting and searching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_BASE_LETTERS)


def alphabetical(name: str) -> tuple[str, str, str]:
    """Sort key for "Surname, First name": accented letters stand beside their base letters."""
    surname, _, first_name = fold(name).partition(",")
    return surname.strip(), first_name.strip(), name


def strength(rating: int, title: str, name: str) -> tuple[int, int, tuple[str, str, str]]:
    """Sort key that puts the strongest first."""
    return -rating, _TITLE_RANK.get(title, len(TITLES)), alphabetical(name)
