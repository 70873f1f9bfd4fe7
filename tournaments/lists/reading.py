"""The people in a list, row by row, with whatever is wrong with each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from pairing.event import MAX_PLAYERS
from pairing.message import Message, Refusal, _
from pairing.names import words
from pairing.order import fold
from tournaments.lists import cells
from tournaments.lists.cells import DateOrder, Details
from tournaments.lists.headings import NAMES, WHOLE_NAMES, Column, is_caption, recognised
from tournaments.lists.layout import Layout
from tournaments.lists.sheet import Line

_PARTICLES = set(words("van von de der den del della di da dos das du la le ten ter zu al el bin"))


@dataclass
class Row:
    line: int
    details: Details
    problems: list[Message] = field(default_factory=list)  # values that were left out
    skipped: Message | None = None  # why it is not taken for an entrant
    may_be_entrant: bool = False  # that was a guess, which the user may overrule


class Reading(NamedTuple):
    rows: list[Row]
    ambiguous_dates: bool  # only their years were kept


def read_rows(layout: Layout, order: DateOrder | None = None) -> Reading:
    if not layout.body:
        raise Refusal(_("The list has no entrants in it."))
    if not any(column in NAMES for column in layout.columns):
        raise Refusal(_("No column holds the names. Head one “Name”, or choose it in the preview."))
    reader = _Reader(layout, order)
    rows = [reader.row(line) for line in layout.body]
    _skip_captions(layout, rows)
    if not any(row.may_be_entrant or not row.skipped for row in rows):
        first = rows[0]
        raise Refusal(
            _("No row holds an entrant. Line %(line)s: %(why)s", line=first.line, why=first.skipped)
        )
    # Sorting a sheet can carry its header down among the entrants.
    above = [reader.row(line) for line in layout.above if sum(map(bool, line.cells)) > 1]
    note = _("This stands above the headings.")
    rows[:0] = [
        replace(row, skipped=note, problems=[], may_be_entrant=True) for row in above if not row.skipped
    ]
    if sum(not row.skipped for row in rows) > MAX_PLAYERS:
        raise Refusal(_("A tournament holds at most %(limit)s entrants.", limit=MAX_PLAYERS))
    return Reading(rows, reader.ambiguous_dates)


class _Reader:
    def __init__(self, layout: Layout, order: DateOrder | None) -> None:
        self.header = layout.header
        self.positions: dict[Column, list[int]] = defaultdict(list)
        for position, column in enumerate(layout.columns):
            if column is not Column.IGNORED:
                self.positions[column].append(position)
        births = self.positions.get(Column.BIRTH, ())
        self.order = order or cells.date_order(line.cell(at) for at in births for line in layout.body)
        self.ambiguous_dates = False

    def row(self, line: Line) -> Row:
        texts = {column: [c for at in ats if (c := line.cell(at))] for column, ats in self.positions.items()}
        try:
            name = cells.name(_name({column: " ".join(texts.get(column, ())) for column in NAMES}))
        except Refusal as refusal:
            return Row(line.number, Details(" ".join(line.cells).strip()[:100]), skipped=refusal.message)
        if self.header and [*map(fold, line.cells)] == [*map(fold, self.header.cells)]:
            return Row(line.number, Details(name), skipped=_("This repeats the headings."))

        values: dict[str, Any] = {"name": name}
        problems = []
        if Column.CONTACT in texts:
            texts[Column.CONTACT] = [", ".join(c for c in texts[Column.CONTACT] if not cells.is_blank(c))]
        for column in sorted(texts.keys() - NAMES, key=list(Column).index):
            key = "rating" if column is Column.OTHER_RATING else column.value
            for text in texts[column]:
                try:
                    values[key] = values.get(key) or self._value(key, text)
                except Refusal as refusal:
                    problems.append(refusal.message)
        if self.header and problems and len(line.cells) > len(self.header.cells):
            problems.append(
                _("The row has more cells than there are headings. Is a name split at its comma?")
            )
        if "\ufffd" in name:
            problems.append(_("A letter of the name was lost before the file was saved."))
        return Row(line.number, Details(**values), problems)

    def _value(self, key: str, text: str) -> str | int:
        try:
            return cells.birth(text, self.order) if key == "birth" else cells.READERS[key](text)
        except cells.AmbiguousDate as ambiguous:
            self.ambiguous_dates = True
            return ambiguous.year


def _name(parts: dict[Column, str]) -> str:
    """As "Surname, First name" wherever the columns say which is which."""
    surname, given = parts[Column.SURNAME], parts[Column.GIVEN]
    column = next((column for column in WHOLE_NAMES if parts[column]), Column.NAME)
    whole = parts[column]
    if not (surname or given):
        return whole if column is Column.NAME or "," in whole else _split(whole.split(), column)
    # Beside "Vorname", "Name" is the surname; beside "Apellidos", "Nombre" is the first name.
    surname, given = surname or _without(whole, given), given or _without(whole, surname)
    return ", ".join(part for part in (surname, given) if any(map(str.isalnum, part)))


def _without(whole: str, part: str) -> str:
    if not set(words(part)) <= set(words(whole)):
        return whole
    return " ".join(word for word in whole.replace(",", " ").split() if not {*words(word)} <= {*words(part)})


def _split(parts: Sequence[str], order: Column) -> str:
    """The surname is one word, with any "van der" before it."""
    if order is Column.GIVEN_THEN_SURNAME:
        cut = next((at for at, part in enumerate(parts) if at and part.lower() in _PARTICLES), len(parts) - 1)
        surname, given = parts[cut:], parts[:cut]
    else:
        cut = next((at for at, part in enumerate(parts, 1) if part.lower() not in _PARTICLES), len(parts))
        surname, given = parts[:cut], parts[cut:]
    return f"{' '.join(surname)}, {' '.join(given)}"


def _skip_captions(layout: Layout, rows: list[Row]) -> None:
    """Titles and footers that stand in the column of the names."""
    tabular = 2 * sum(len(line.cells) > 1 for line in layout.body) > len(rows)
    for line, row in zip(layout.body, rows, strict=True):
        name, alone = row.details.name, sum(map(bool, line.cells)) == 1
        if row.skipped or row.details.fide_id:
            continue
        prose = tabular and alone and len(name.split()) > 6
        total = words(name)[:1] in (["total"], ["summe"], ["average"], ["totaal"], ["totale"])
        numeric = tabular and not any(map(str.isalpha, name))
        if prose or total or numeric or (alone and is_caption(name)) or _is_heading_row(layout, line):
            row.skipped, row.may_be_entrant = _("This looks like a title or a footer."), True


def _is_heading_row(layout: Layout, line: Line) -> bool:
    """A second row of headings, such as a translation."""
    return line is layout.body[0] and recognised(line.cells) > max(2, len(line.cells) / 2)
