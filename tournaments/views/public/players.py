"""The list of entrants."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.utils.translation import gettext

from pairing.order import alphabetical
from tournaments.snapshot import Person, Snapshot
from tournaments.views.public import cells, programs
from tournaments.views.public.live import public_json, public_page


def by_name(snapshot: Snapshot) -> list[Person]:
    return sorted(snapshot.entrants, key=lambda person: alphabetical(person.name))


@public_page("public/players.html", options=("order",))
def page(snapshot: Snapshot, order: str = "") -> dict[str, Any]:
    people = by_name(snapshot) if order == "name" else snapshot.entrants
    columns = {name: any(getattr(p, name) for p in people) for name in ("rating", "federation", "club")}
    return {
        "tab": "players",
        "by_name": order == "name",
        "count": len(people),
        "has": columns,
        "rows": cells.joined(_rows(snapshot.tournament.get_absolute_url(), people, columns)),
    }


def _rows(home: str, people: list[Person], has: dict[str, bool]) -> Iterator[str]:
    withdrawn = f' <span class="tag">{escape(gettext("Withdrawn"))}</span>'
    for person in people:
        name = cells.linked_name(home, person) + (withdrawn if person.withdrawn_from is not None else "")
        row = f'<td class="n">{person.number}</td><th scope="row">{name}</th>'
        if has["rating"]:
            row += f'<td class="n">{person.rating or ""}</td>'
        if has["federation"]:
            row += f"<td>{escape(person.federation)}</td>"
        if has["club"]:
            row += f"<td>{cells.name(person.club)}</td>"
        yield f"<tr>{row}</tr>"


@public_json()
def data(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "tournament": programs.heading(snapshot.tournament),
        "players": [
            {
                **programs.player(person),
                "federation": person.federation or None,
                "fide_id": person.fide_id or None,
                "club": person.club or None,
                "withdrawn_from": person.withdrawn_from,
            }
            for person in snapshot.entrants
        ],
    }
