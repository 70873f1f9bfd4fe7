"""Finding a sheet's header, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pairing.message import Refusal
from tournaments.lists import cells
from tournaments.lists.headings import HEADER_WITHIN, NAMES, VAGUE, Column, is_caption, meanings, recognised
from tournaments.lists.sheet import Line

_SAMPLE = 200
_JOINED = (Column.SURNAME, Column.GIVEN, Column.CONTACT)  # several columns may hold these


class Layout(NamedTuple):
    above: list[Line]
    header: Line | None
    body: list[Line]
    columns: list[Column]

    def samples(self, column: int) -> list[str]:
        """The first cells of a column that say something. Titles and footers do not count."""
        lines = self.body[:_SAMPLE]
        lines = [line for line in lines if len(list(filter(None, line.cells))) > 1] or lines
        return [cell for line in lines if not cells.is_blank(cell := line.cell(column))]


def find_layout(lines: list[Line]) -> Layout:
    top = _header_position(lines)
    header, body = (None, lines) if top is None else (lines[top], lines[top + 1 :])
    width = max((len(line.cells) for line in lines[top or 0 :]), default=0)
    layout = Layout(lines[: top or 0], header, body, [Column.IGNORED] * width)
    if header:
        _by_heading(layout, header)
    _by_content(layout)
    return layout


def _header_position(lines: list[Line]) -> int | None:
    """The row with the most headings. Nat and Born are names too, so a heading seldom counts alone."""
    top = lines[:HEADER_WITHIN]
    counts = [_headings_in(line) for line in top]
    if max(counts, default=0) > 1:
        return counts.index(max(counts))
    usual = sorted(len(line.cells) for line in top)[len(top) // 2] if top else 0
    for position, line in enumerate(top):
        if len(line.cells) >= usual:
            if counts[position] and _heads_names(line):
                return position
            if not is_caption(line.cells[0]):
                break
    return None


def _headings_in(line: Line) -> int:
    if any(re.fullmatch(r"\d{4,}", cell) for cell in line.cells) and recognised(line.cells) < 3:
        return 0  # a rating or an ID
    return recognised(line.cells)


def _heads_names(line: Line) -> bool:
    """Ad and Ime head Turkish and Croatian lists, but alone they are more likely to be someone."""
    alone = len(line.cells) == 1 and line.cells[0].casefold() in ("ad", "adi", "ime", "nimi", "meno")
    return not alone and any(each.column in NAMES for cell in line.cells for each in meanings(cell))


def _by_heading(layout: Layout, header: Line) -> None:
    claims = [
        (heading, position)
        for position, text in enumerate(header.cells)
        for heading in meanings(text)
        if heading.rank > VAGUE or _borne_out(heading.column, layout.samples(position))
    ]
    columns = layout.columns
    for (column, rank), position in sorted(claims, key=lambda claim: -claim[0].rank):
        if columns[position] is not Column.IGNORED:
            continue
        if column is Column.NAME and rank == VAGUE and any(other in NAMES for other in columns):
            column = Column.CLUB if "team" in header.cells[position].lower() else Column.IGNORED
        if column not in columns or column in _JOINED:
            columns[position] = column
    if Column.RATING not in columns and Column.OTHER_RATING in columns:
        columns[columns.index(Column.OTHER_RATING)] = Column.RATING


def _mostly(samples: Sequence[str], test: Callable[[str], object]) -> bool:
    def passes(text: str) -> bool:
        try:
            return bool(test(text))
        except cells.AmbiguousDate:
            return True
        except Refusal:
            return False

    return 2 * sum(map(passes, samples)) > len(samples)


def _is_wordy(text: str) -> bool:
    return "@" not in text and sum(map(str.isalpha, text)) > max(1, sum(map(str.isdigit, text)))


_LOOKS: dict[Column, Callable[[str], object]] = {
    Column.CONTACT: lambda text: re.fullmatch(r"[^@ ]+@[^@ ]+|\+[\d ()/-]{7,}", text),
    Column.BIRTH: lambda text: len(re.findall(r"\d+", text)) == 3 and cells.birth(text),
    Column.RATING: lambda text: not 0 < cells.rating(text) < 100,
    Column.FIDE_ID: lambda text: not text.startswith("0") and 6 <= len(cells.fide_id(text)) <= 9,
    Column.SEX: cells.sex,
    Column.TITLE: cells.title,
    Column.FEDERATION: cells.federation,
    Column.NAME: _is_wordy,
}


def _borne_out(column: Column, samples: list[str]) -> bool:
    if column in (Column.TITLE, Column.FEDERATION):  # few cells fit by chance, so one is enough
        return not samples or any(_mostly([sample], _LOOKS[column]) for sample in samples)
    return not samples or _mostly(samples, _LOOKS[column])


def _by_content(layout: Layout) -> None:
    """Guess at the columns that have no heading, and find the names wherever they are."""
    header, columns = layout.header, layout.columns
    wordy: list[int] = []
    for position, column in enumerate(columns):
        if column is not Column.IGNORED or not (samples := layout.samples(position)):
            continue
        guess = next((each for each, test in _LOOKS.items() if _mostly(samples, test)), None)
        if guess is Column.FEDERATION and not (wordy or header) and _mostly(samples, str.istitle):
            guess = Column.NAME  # Ben, Eva, Tom
        if guess is Column.NAME:
            wordy.append(position)
        elif header and (header.cell(position) or guess is not Column.TITLE):
            continue  # results servers leave the titles without a heading
        elif guess and guess not in columns and samples[:3] != ["1", "2", "3"]:  # row numbers
            columns[position] = guess
    if any(column in NAMES for column in columns):
        return
    if len(columns) == 1:
        wordy = [0]
    guesses = [Column.NAME] if header else [Column.NAME, Column.CLUB]
    one_word = [at for at in wordy[:2] if _mostly(layout.samples(at), lambda text: " " not in text)]
    if not header and len(one_word) == 2 and wordy[1] == wordy[0] + 1:
        guesses = [Column.SURNAME, Column.GIVEN, Column.CLUB]
    for position, guess in zip(wordy, guesses, strict=False):
        columns[position] = guess
