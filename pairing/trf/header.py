"""The descriptive header records, whose dates every program writes in its own way."""

import re
from datetime import date

from pairing.message import _
from pairing.trf.records import FIRST_ROUND_COLUMN, ROUND_WIDTH, Records
from pairing.trf.report import Details

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDERS = ("ymd", "dmy", "mdy", "ydm")  # the standard's first


def read_details(records: Records, rounds: int) -> Details:
    start, end = _start_and_end(records)
    return Details(
        name=records.value("012"),
        city=records.value("022"),
        federation=records.value("032"),
        start=start,
        end=end,
        chief_arbiter=records.value("102"),
        deputies=tuple(line.value for line in records.all("112")),
        time_control=records.value("122"),
        time_code=records.value("222"),
        round_dates=_round_dates(records, rounds, start, end),
    )


def _start_and_end(records: Records) -> tuple[date | None, date | None]:
    texts = [records.value("042")[:40], records.value("052")[:40]]
    readings = [[_date(text, order) for text in texts] for order in _ORDERS[:3]]
    fullest = min(reading.count(None) for reading in readings)
    readings = [reading for reading in readings if reading.count(None) == fullest]
    start, end = min(readings, key=lambda r: abs(r[1] - r[0]).days if r[0] and r[1] else 0)
    # Two dates in different styles: each is read by itself.
    start, end = start or _any_date(texts[0]), end or _any_date(texts[1])
    for text, day in zip(texts, (start, end), strict=True):
        if text and not day:
            records.assume(_("“%(text)s” could not be read as a date, and was left out.", text=text))
        elif day and len({_date(text, order) for order in _ORDERS[:3]} - {None}) > 1:
            records.assume(_("The date “%(text)s” was read as %(date)s.", text=text, date=day.isoformat()))
    return start, end


def _any_date(text: str) -> date | None:
    return next(filter(None, (_date(text, order) for order in _ORDERS[:3])), None)


def _round_dates(
    records: Records, rounds: int, start: date | None, end: date | None
) -> tuple[date | None, ...]:
    line = records.last("132")
    if not line:
        return ()
    firsts = range(FIRST_ROUND_COLUMN, len(line.text) + 1, ROUND_WIDTH)[:rounds]
    texts = [line.columns(first, first + ROUND_WIDTH - 1) for first in firsts]
    readings = {order: tuple(_date(text, order) for text in texts) for order in _ORDERS}

    def merit(order: str) -> tuple[int, int]:
        days = [day for day in readings[order] if day]
        return sum((start or day) <= day <= (end or day) for day in days), len(days)

    order = max(_ORDERS, key=merit)
    if order != "ymd":
        records.assume(_("The round dates are not year/month/day, and were read to fit the event's dates."))
    if any(text and not day for text, day in zip(texts, readings[order], strict=True)):
        records.assume(_("Some round dates could not be read, and were left out."))
    return readings[order]


def _date(text: str, order: str) -> date | None:
    words = re.findall(r"[0-9]+|[a-z]{3,}", text.lower())[:3]
    if len(words) == 1 and len(words[0]) == 8:
        words = [words[0][:4], words[0][4:6], words[0][6:]]
    if len(words) != 3:
        return None
    year, month, day = (words[order.index(part)] for part in "ymd")
    if not re.fullmatch("([12][0-9])?[0-9]{2}", year) or len(day) > 2:
        return None
    try:
        month_number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month[:3])
        century = 0 if len(year) == 4 else 1900 if int(year) >= 70 else 2000
        return date(century + int(year), month_number, int(day))
    except ValueError:
        return None
