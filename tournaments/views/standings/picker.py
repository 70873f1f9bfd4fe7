"""The tie-break picker. The list being put together travels in the form, and only Save stores it."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext

from pairing.message import Refusal
from pairing.names import spoken
from pairing.standings import CATALOGUE, Tiebreak, default_tiebreaks, parse_tiebreak
from tournaments import ranking, snapshot
from tournaments.actions.change import AlreadyDone
from tournaments.actions.standings import checked_tiebreaks, set_tiebreaks
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import ask, done


class Item(NamedTuple):
    id: str  # it stays with the item as that moves, and so does the keyboard's focus
    tiebreak: Tiebreak
    variants: list[Tiebreak]


@staff_view()
def picker(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    state = snapshot.load(tournament, staff=True)
    saved = checked_tiebreaks(state, tournament.tiebreaks)
    codes = request.POST.getlist("code") if request.method == "POST" else saved
    listed, problem, status = [parse_tiebreak(code) for code in codes], "", ""
    try:
        if "save" in request.POST:
            return _save(request, tournament, state, checked_tiebreaks(state, codes))
        status = _edit(listed, request.POST, state)
    except AlreadyDone:
        raise
    except Refusal as refusal:
        problem = refusal.message.render(gettext)
    seen: Counter[str] = Counter()
    items = []
    for tiebreak in listed:
        seen[tiebreak.code] += 1
        id = f"{tiebreak.code.replace('/', '_').replace('+', 'p')}-{seen[tiebreak.code]}"
        items.append(Item(id, tiebreak, _variants(tiebreak)))
    context = {
        "tournament": tournament,
        "tab": "standings",
        "items": items,
        "problem": problem,
        "status": status,
        "typed": request.POST.get("typed", "") if problem else "",
        "unsaved": tuple(tiebreak.code for tiebreak in listed) != saved,
        "catalogue": [(kind, kind.allowed_in(state.system)) for kind in CATALOGUE.values()],
        "in_use": {tiebreak.kind.code for tiebreak in listed},
        "unrated": sum(not person.rating for person in state.entrants),
    }
    return render(request, "standings/picker.html", context)


def _variants(chosen: Tiebreak) -> list[Tiebreak]:
    """The usual ones of its kind, and itself. A cut and a median exclude each other."""
    choices: dict[str, list[str]] = {}
    for modifier in chosen.kind.modifiers:
        choices.setdefault(modifier.letter.replace("M", "C"), [""]).extend(modifier.usual)
    usual = [tuple(filter(None, reversed(codes))) for codes in product(*reversed(choices.values()))]
    return [Tiebreak(chosen.kind, modifiers) for modifiers in dict.fromkeys([*usual, chosen.modifiers])]


def _edit(listed: list[Tiebreak], posted: QueryDict, state: Snapshot) -> str:
    """Do what the button says, and put it in words for a screen reader."""
    if "typed" in posted or "usual" in posted:
        codes = checked_tiebreaks(state, posted.get("typed", default_tiebreaks(state.system)))
        listed[:] = map(parse_tiebreak, codes)
        return gettext("The list is now %(codes)s.") % {"codes": ", ".join(codes) or gettext("empty")}
    if "add" in posted:
        listed.append(parse_tiebreak(posted.get("add", "")))
        return _position(listed, len(listed) - 1)
    for index, tiebreak in enumerate(listed):
        if posted.get("remove") == str(index):
            del listed[index]
            return gettext("%(name)s is removed.") % {"name": tiebreak.name.render(gettext)}
        for button, target in (("up", max(index - 1, 0)), ("down", min(index + 1, len(listed) - 1))):
            if posted.get(button) == str(index):
                listed.insert(target, listed.pop(index))
                return _position(listed, target)
    return ""


def _position(listed: list[Tiebreak], index: int) -> str:
    values = {"name": listed[index].name.render(gettext), "position": index + 1, "count": len(listed)}
    return gettext("%(name)s is number %(position)s of %(count)s.") % values


def _save(
    request: StaffRequest, tournament: Tournament, state: Snapshot, codes: tuple[str, ...]
) -> HttpResponse:
    changed = list(codes) != tournament.tiebreaks
    in_play = format_of(tournament).has_started(tournament) and not tournament.finished
    if changed and in_play and "confirmed" not in request.POST:
        return ask(
            request,
            tournament,
            title=gettext("Change the tie-breaks during play?"),
            lines=_consequences(state, codes),
            button=gettext("Change the tie-breaks"),
            tab="standings",
        )
    set_tiebreaks(tournament, codes, by=request.actor)
    if changed:
        done(request)
    return redirect(f"{tournament.manage_url}standings/")


def _consequences(state: Snapshot, codes: tuple[str, ...]) -> list[str]:
    now, then = ranking.table(state), ranking.table(state, tiebreaks=codes)
    ranks = {row.number: row.rank for row in now.rows}
    moved = [row for row in then.rows if row.rank != ranks[row.number]]
    lines = [
        gettext("The rules ask for the list to be announced before the start (C.07 article 4.1)."),
        gettext("The new list is %(codes)s.") % {"codes": ", ".join(codes) or gettext("empty")},
    ]
    if not moved:
        return [*lines, gettext("As the results stand, nobody’s place changes.")]
    text = ngettext(
        "As the results stand, one place changes: %(name)s goes from %(old)s to %(new)s.",
        "As the results stand, %(count)s places change. The highest: %(name)s goes from %(old)s to %(new)s.",
        len(moved),
    )
    top = min(moved, key=lambda row: min(row.rank, ranks[row.number]))
    name = spoken(state.by_number(top.number).name)
    return [*lines, text % {"count": len(moved), "name": name, "old": ranks[top.number], "new": top.rank}]
