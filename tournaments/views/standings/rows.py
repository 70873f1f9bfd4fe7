"""The bodies of the big tables. A template loop takes several times as long over their thousands of cells."""

from html import escape

from django.utils.safestring import SafeString

from pairing.points import with_halves
from tournaments.snapshot import Person
from tournaments.standings.crosstable import Crosstable
from tournaments.standings.sheet import Line, Sheet
from tournaments.views.standings.asked import query

ON_A_PHONE = 3  # tie-break columns; the card has them all


def standings_rows(sheet: Sheet) -> SafeString:
    players, after = f"{sheet.snapshot.tournament.get_absolute_url()}players/", query(sheet.after_round)
    # The name leads to the same card, so the keyboard need not stop at each value.
    cells = "".join(
        f'<td class="n{" wide-only" * (index >= ON_A_PHONE)}">'
        f'<a href="{{0}}#tiebreak-{index + 1}" tabindex="-1">{{{index + 1}}}</a></td>'
        for index in range(len(sheet.columns))
    )
    rows = []
    for line, values in zip(sheet.lines, sheet.shown(), strict=True):
        person = line.person
        card = f"{players}{person.id}/{after}"
        row = f'<tr id="e{person.id}"><td class="n">{line.place}</td>{_name(person, card)}'
        if any(sheet.category):
            row += f'<td class="n wide-only">{line.overall}</td>'
        if sheet.has_clubs:
            row += f'<td class="wide-only">{escape(person.club or person.federation)}</td>'
        if sheet.has_ratings:
            row += f'<td class="n wide-only">{person.rating or ""}</td>'
        if sheet.table:
            row += _points(sheet, line)
        rows.append(f"{row}{cells.format(card, *values)}</tr>")
    return SafeString("\n".join(rows))


def crosstable_rows(crosstable: Crosstable) -> SafeString:
    sheet = crosstable.sheet
    players, after = f"{sheet.snapshot.tournament.get_absolute_url()}players/", query(sheet.after_round)
    rows = []
    for index, (line, games, values) in enumerate(
        zip(sheet.lines, crosstable.cells(), sheet.shown(), strict=False)
    ):
        person = line.person
        cells = [f"<td>{escape(text)}</td>" for text in games]
        if crosstable.is_grid:
            cells[index] = '<td class="self"></td>'
        card = f"{players}{person.id}/{after}"
        row = f'<tr id="e{person.id}"><td class="n">{index + 1}</td>{_name(person, card)}'
        if sheet.has_ratings:
            row += f'<td class="n wide-only">{person.rating or ""}</td>'
        row += "".join(cells) + _points(sheet, line)
        row += "".join([f'<td class="n wide-only">{value}</td>' for value in values])
        if crosstable.has_shared_places:
            row += f'<td class="n">{line.place}</td>'
        rows.append(f"{row}</tr>")
    return SafeString("\n".join(rows))


def _name(person: Person, card: str) -> str:
    title = f"<small>{escape(person.title)}</small> " if person.title else ""
    return f'<th scope="row"><a href="{card}">{title}<bdi>{escape(person.name)}</bdi></a></th>'


def _points(sheet: Sheet, line: Line) -> str:
    return f'<td class="n score">{with_halves(line.points or 0)}{sheet.mark(line)}</td>'
