"""One detail of an entrant, from the ways in which people write it. Each raises Refusal on anything else."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from pairing.message import Refusal, _
from pairing.order import TITLES, fold


class Details(NamedTuple):
    """What a list or a form says about an entrant. The fields are those of the model."""

    name: str
    rating: int = 0
    title: str = ""
    federation: str = ""
    fide_id: str = ""
    club: str = ""
    sex: str = ""
    birth: str = ""
    contact: str = ""


LONGEST = {"name": 100, "club": 100, "contact": 200}

_NOTHING = {
    "",
    "-",
    "--",
    "–",
    "—",
    "?",
    ".",
    "0",
    "n/a",
    "#n/a",
    "na",
    "none",
    "null",
    "nan",
    "keine",
    "aucun",
}
_UNRATED = re.compile(r"unr\w*\.?|ur|nr|nc|s/e|(no|not|non|sin|sans|ohne)\b\D*|0+([.,]0+)?")
# A mark may follow: the F, N or E of French lists, the index of a DWZ, or the sign of a provisional rating.
_RATING = re.compile(r"(\d{1,4}|\d[ .,'’]\d{3})(?:[.,]\d\d?)?(?: ?[a-z*?]| ?[-/] ?\d{1,3}| ?\(\D*\))?")
_TITLES = (
    {title.lower(): title for title in TITLES}
    | {"g": "GM", "m": "IM", "f": "FM", "c": "CM", "wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}
    | {"mi": "IM", "mf": "FM", "gmi": "GM", "gmf": "WGM", "mif": "WIM", "mff": "WFM"}
    | {"гм": "GM", "мм": "IM", "мф": "FM"}
)
_SEXES = {
    **dict.fromkeys(["w", "f", "k", "v", "z", "ж", "female", "woman", "girl", "weiblich", "femme"], "w"),
    **dict.fromkeys(["feminin", "femenino", "feminino", "femmina", "mujer", "vrouw", "kobieta"], "w"),
    **dict.fromkeys(["m", "h", "м", "male", "man", "boy", "mannlich", "homme", "masculin"], "m"),
    **dict.fromkeys(["masculino", "maschio", "hombre", "mezczyzna"], "m"),
}
_MONTHS = {
    name: month
    for month, names in enumerate(
        [
            "jan ene gen",
            "feb fev",
            "mar mrt",
            "apr avr abr",
            "may mai mag mei",
            "jun juin giu",
            "jul juil lug",
            "aug aou ago",
            "sep set",
            "oct okt ott out",
            "nov",
            "dec dez dic",
        ],
        1,
    )
    for name in names.split()
}
_TIME_OF_DAY = re.compile(r"[ t]\d\d?:\d\d.*")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)[-/. ] ?(\d\d|\d{4})\.?")


class DateOrder(StrEnum):
    DAY_FIRST = "day"
    MONTH_FIRST = "month"


class AmbiguousDate(Refusal):
    def __init__(self, text: str, year: int) -> None:
        super().__init__(_("In “%(text)s”, either number could be the month.", text=text))
        self.year = str(year)


def is_blank(text: str) -> bool:
    return text.lower() in _NOTHING


def rating(text: str) -> int:
    if found := _RATING.fullmatch(text.lower()):
        return int(re.sub(r"\D", "", found[1]))
    if is_blank(text) or _UNRATED.fullmatch(text.lower()):
        return 0
    raise Refusal(_("“%(text)s” is not a rating: that is a whole number up to 9999.", text=text))


def title(text: str) -> str:
    if is_blank(text):
        return ""
    # The old one-letter titles are small letters. "M." is Monsieur.
    if found := _TITLES.get(text.lower().replace(".", "") if len(text.rstrip(".")) > 1 else text):
        return found
    raise Refusal(_("“%(text)s” is not a FIDE playing title.", text=text))


def federation(text: str) -> str:
    if is_blank(text):
        return ""
    if re.fullmatch("[A-Za-z]{3}", text):
        return text.upper()
    raise Refusal(_("“%(text)s” is not a federation’s code: that has three letters, such as GER.", text=text))


def fide_id(text: str) -> str:
    digits = re.sub(r"[.,]00?$|[ .,'’](?=\d{3}\b)", "", text)
    if re.fullmatch("[0-9]{1,11}", digits):
        return digits.lstrip("0")
    if is_blank(text):
        return ""
    raise Refusal(_("“%(text)s” is not a FIDE ID: that has up to 11 digits.", text=text))


def sex(text: str) -> str:
    if is_blank(text):
        return ""
    if found := _SEXES.get(fold(text)):
        return found
    raise Refusal(_("“%(text)s” is not one of the two sexes that a rating report knows.", text=text))


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """The order that a column's dates show, if one of them has a day past the 12th and none disagrees."""
    shown = set()
    for text in texts:
        if found := _YEAR_LAST.fullmatch(_TIME_OF_DAY.sub("", text)):
            if int(found[1]) > 12 >= int(found[3]):
                shown.add(DateOrder.DAY_FIRST)
            elif int(found[3]) > 12 >= int(found[1]):
                shown.add(DateOrder.MONTH_FIRST)
    return shown.pop() if len(shown) == 1 else None


def birth(text: str, order: DateOrder | None = None) -> str:
    """YYYY/MM/DD, or as much of it as is given."""
    if is_blank(text):
        return ""
    year, month, day = _date_parts(text, order)
    try:
        possible = date(1900, 1, 1) <= date(year, month or 1, day or 1) <= date.today()
    except ValueError:
        possible = False
    if not possible:
        raise Refusal(_("“%(text)s” is not a birth date, such as 2014-03-31 or 2014.", text=text))
    return "/".join(f"{part:02}" for part in (year, month, month and day) if part)


def _date_parts(text: str, order: DateOrder | None) -> tuple[int, int, int]:
    plain = _TIME_OF_DAY.sub("", fold(text))
    if found := re.fullmatch(r"(\d{4})(?:\.0|[-/. ] ?(\d\d?)(?:[-/. ] ?(\d\d?)\.?)?|(\d\d)(\d\d))?", plain):
        return int(found[1]), int(found[2] or found[4] or 0), int(found[3] or found[5] or 0)
    if found := _YEAR_LAST.fullmatch(plain):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        order = date_order([plain]) or order
        # Nobody writes the month first with dots.
        if order is None and found[2] != "." and first != second and 1900 <= year <= date.today().year:
            raise AmbiguousDate(text, year)
        return (year, first, second) if order is DateOrder.MONTH_FIRST else (year, second, first)
    numbers = re.findall(r"\d+", plain)
    months = [m for w in re.findall("[a-z]+", plain) if (m := _MONTHS.get(w[:4]) or _MONTHS.get(w[:3]))]
    if len(months) == 1 and len(numbers) == 2 and len(numbers[0]) <= 2 <= len(numbers[1]) <= 4:
        return _year(numbers[1]), months[0], int(numbers[0])
    return 0, 0, 0


def _year(digits: str) -> int:
    """Two digits are the latest such year that has begun."""
    now = date.today().year
    return now - (now - int(digits)) % 100 if len(digits) == 2 else int(digits)


def _text(field: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > LONGEST[field]:
            raise Refusal(
                _("“%(text)s…” is longer than %(limit)s characters.", text=text[:30], limit=LONGEST[field])
            )
        return "" if is_blank(text) else text

    return read


def name(text: str) -> str:
    """With one space after a comma, and none before it."""
    text = ", ".join(filter(None, (part.strip() for part in text.split(","))))
    if not any(map(str.isalnum, text)):
        raise Refusal(_("There is no name."))
    return _text("name")(text) or text  # Na is a name


READERS: dict[str, Callable[[str], str | int]] = {
    "name": name,
    "rating": rating,
    "title": title,
    "federation": federation,
    "fide_id": fide_id,
    "club": _text("club"),
    "sex": sex,
    "birth": birth,
    "contact": _text("contact"),
}
