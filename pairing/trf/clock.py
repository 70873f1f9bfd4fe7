"""A time control in an arbiter's words, as the code of record 222."""

import re

_PERIOD = (
    r"(?:(?P<moves>\d{1,2}) ?(?:/|moves in ))?(?:g/?|(?:all moves|game|rest) in )?"
    r"(?P<minutes>\d{1,3}) ?(?:min(?:ute)?s?\.?|m|')?"
    r"(?: ?(?:\+|with|plus) ?(?P<seconds>\d{1,2}) ?(?:sec(?:ond)?s?\.?|s|\"|'')?)?"
    r"(?: increment)?(?: per (?:move|player|game)|/move)*(?: from move (?:1|one))?"
)


def time_code(words: str) -> str:
    """Seconds, such as 5400+30 for "90 min + 30 sec". Empty unless every word was understood."""
    text = " ".join(words.lower().split())
    # Any words will do if they end with the short form in brackets.
    return _code(text) or _code(text.rpartition("(")[2].removesuffix(")"))


def time_words(code: str) -> str:
    """The short form of a code, such as "90+30" for 5400+30. Empty if there is none."""
    minutes = re.sub(r"(?<![^:/])[0-9]{1,5}(?![^:+])", lambda found: str(int(found[0]) // 60), code)
    words = minutes.replace(":", ", ")
    return words if time_code(words) == code else ""


def _code(text: str) -> str:
    periods = []
    for part in re.split(r", (?!plus|with)(?:then )?| then |; ", text):
        found = re.fullmatch(_PERIOD, part.replace(",", ""), re.ASCII)
        if not found:
            return ""
        moves, minutes, seconds = found.group("moves", "minutes", "seconds")
        increment = f"+{int(seconds)}" if int(seconds or 0) else ""
        periods.append(f"{moves + '/' if moves else ''}{int(minutes) * 60}{increment}")
    return ":".join(periods)
