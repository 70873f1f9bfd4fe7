"""Importing a list of entrants, with a preview."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from pairing.message import Refusal, _
from tournaments.actions.change import AlreadyDone
from tournaments.actions.entrants import import_entrants, plan_import
from tournaments.forms.common import checked
from tournaments.forms.entrant_lists import COLUMNS, ListForm
from tournaments.forms.entrants import ArrivalForm
from tournaments.lists.cells import DateOrder, Details
from tournaments.lists.layout import Layout, find_layout
from tournaments.lists.matching import Step, Verdict
from tournaments.lists.reading import read_rows
from tournaments.lists.sheet import read_sheet
from tournaments.models import Entrant, Tournament
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done
from tournaments.views.entrants.roster import roster_url, situation

SHOWN = 300  # rows without a remark; those with one are all shown


@staff_view()
def import_list(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return redirect(roster_url(tournament))
    form = ListForm(request.POST, request.FILES)
    context = situation(tournament) | {"form": form}
    try:
        if not checked(form)["data"].strip():
            raise Refusal(_("The list is empty. Paste some names, or choose a file."))
        if _import_or_preview(request, tournament, form, context):
            done(request)
            return redirect(roster_url(tournament))
    except AlreadyDone as repeated:
        messages.info(request, repeated.message.render(gettext))
        return redirect(roster_url(tournament))
    except Refusal as refusal:
        # Where another encoding, sheet or column could mend it, or pasted text would be lost, stay here.
        if not (
            form.is_valid() and ("layout" in context or form.cleaned_data["carried"] or form["text"].data)
        ):
            messages.error(request, refusal.message.render(gettext))
            return redirect(roster_url(tournament))
        context["fault"] = refusal.message
    return render(request, "entrants/preview.html", context)


def _import_or_preview(
    request: StaffRequest, tournament: Tournament, form: ListForm, context: dict[str, Any]
) -> bool:
    """Save the list if the user has seen enough. The context gains whatever was worked out on the way."""
    values = form.cleaned_data
    encoding = "utf-8" if values["pasted"] else values["encoding"]
    sheet = context["sheet"] = read_sheet(values["data"], encoding=encoding, name=values["sheet"])
    layout = find_layout(sheet.lines)
    layout = layout._replace(columns=form.columns(layout.columns))
    context.update(layout=layout, mapping=_mapping(layout), choices=COLUMNS.items())

    rows, context["ambiguous_dates"] = read_rows(
        layout, DateOrder(values["dates"]) if values["dates"] else None
    )
    answers = {row.line: form.answer(row.line) for row in rows}
    steps, stamp = plan_import(tournament, rows, answers)
    arrival = ArrivalForm(request.POST)
    context.update(_overview(steps), stamp=stamp, arrival=arrival)

    plain_names = values["text"] and len(layout.columns) == 1 and not layout.header
    if plain_names and not any(map(_has_remark, steps)):
        seen = stamp
    elif "import" in request.POST:
        if not form.as_shown(layout.columns):
            raise Refusal(_("The list is now read differently. Look it over again."))
        seen = values["stamp"]
    else:
        return False
    import_entrants(tournament, rows, answers, arrival.arrival(), by=request.actor, seen=seen)
    return True


def _mapping(layout: Layout) -> list[dict[str, object]]:
    columns = (
        (position, layout.header.cell(position) if layout.header else "", layout.samples(position)[:2])
        for position in range(len(layout.columns))
    )
    return [
        {"position": position, "heading": heading, "samples": samples, "chosen": layout.columns[position]}
        for position, heading, samples in columns
        if heading or samples or layout.columns[position] != "ignored"
    ]


def _has_remark(step: Step) -> bool:
    return bool(step.verdict is not Verdict.NEW or step.note or step.row.problems or step.asked)


def _overview(steps: list[Step]) -> dict[str, object]:
    """Questions first, then problems and changes, then the rest in the order of the list."""

    def urgency(step: Step) -> int:
        if step.asked:
            return 0
        if step.row.problems or step.answer.choice or (step.note and step.verdict is not Verdict.SKIPPED):
            return 1
        return 2 if step.verdict in (Verdict.CHANGED, Verdict.SKIPPED) else 3

    ordered = sorted(steps, key=urgency)
    shown = sum(urgency(step) < 3 for step in steps) + SHOWN
    taken = [step for step in steps if step.verdict is not Verdict.SKIPPED]
    fields = [name for at, name in enumerate(Details._fields) if at and any(s.details[at] for s in taken)]
    labels = {name: getattr(Entrant, name).field.verbose_name for name in Details._fields}
    return {
        "labels": [labels[name] for name in fields],
        "steps": [(step, [_cell(step, name) for name in fields]) for step in ordered[:shown]],
        "unshown": len(ordered[shown:]),
        "counts": dict(Counter(step.verdict.value for step in steps)),
        "problems": sum(bool(step.row.problems) for step in taken),
    }


def _cell(step: Step, name: str) -> tuple[str, bool, object]:
    """The value, whether it changes, and what it replaces."""
    old, _new = step.changes.get(name, ("", ""))
    return str(getattr(step.details, name) or ""), name in step.changes, old
