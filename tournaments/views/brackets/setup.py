"""Before the start: seeding, the variants side by side, and the options."""

from collections import defaultdict
from collections.abc import Iterator
from secrets import randbelow
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from pairing.elimination.slots import Seating, Variant, bye_slots, distinct_variants, slovak_name, wins_needed
from pairing.elimination.wiring import Rules
from pairing.message import Refusal, _
from tournaments import snapshot
from tournaments.actions import bracket_setup
from tournaments.brackets import markup
from tournaments.brackets.play import seated, wired
from tournaments.brackets.scene import Scene, draft_of, scene_of
from tournaments.formats import format_of
from tournaments.forms.brackets import LotForm, MoveForm, PlanForm
from tournaments.forms.common import checked
from tournaments.models import Tournament
from tournaments.navigation import desk_url
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import ask, done
from tournaments.views.brackets.public import frame


class Shape(NamedTuple):
    variant: Variant
    name: str  # "10b"
    about: str
    is_slovak: bool
    is_chosen: bool
    thumbnail: str
    paths: list[str]


def setup_page(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    state = snapshot.load(tournament, staff=True)
    context: dict[str, Any] = {"tournament": tournament, "tab": "desk"}
    try:
        scene = draft_of(state)
    except Refusal as refusal:
        return render(request, "bracket/setup.html", {**context, "obstacle": refusal.message})
    context |= {
        **frame(scene),
        "form": PlanForm(scene),
        "shapes": list(_shapes(scene)),
        "order": bracket_setup.order_of(scene.people),
        "left_out": len(state.entrants) - len(scene.people),
        "lot": 1000 + randbelow(9000),
    }
    return render(request, "bracket/setup.html", context)


def _shapes(scene: Scene) -> Iterator[Shape]:
    count, plan = len(scene.people), scene.play.plan
    about = {
        Variant.BASE: gettext("Standard"),
        Variant.DISTRIBUTED: gettext("Distributed"),
        Variant.MIRRORED: gettext("Mirrored"),
        Variant.BOTTOM_LOADED: gettext("Bottom-loaded"),
    }
    offered, chosen = distinct_variants(count), Variant(plan.variant)
    if chosen not in offered:  # it was chosen for another field, and for this one equals another
        chosen = next(each for each in offered if bye_slots(count, each) == bye_slots(count, chosen))
    for variant in offered:
        slots = seated(count, variant, Seating(plan.seating))
        seeds = defaultdict(list)
        for seed, wins in wins_needed(slots).items():
            seeds[wins].append(seed)
        paths = [
            ngettext("%(wins)s win: seeds %(seeds)s", "%(wins)s wins: seeds %(seeds)s", wins)
            % {"wins": wins, "seeds": _ranges(seeds[wins])}
            for wins in sorted(seeds)
        ]
        name = f"{count}{'' if variant is Variant.BASE else variant}"
        drawn = markup.thumbnail(wired(slots, Rules(), 0))
        yield Shape(
            variant, name, about[variant], bool(slovak_name(count, variant)), variant is chosen, drawn, paths
        )


def _ranges(numbers: list[int]) -> str:
    """1–4, 7"""
    runs: dict[int, list[int]] = defaultdict(list)
    for index, number in enumerate(numbers):
        runs[number - index].append(number)
    told = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs.values()]
    return ", ".join(told[:8] + ["…"] * (len(told) > 8))


@require_POST
@staff_view()
def seeding(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    posted = request.POST
    if posted.get("by") == "rating":
        bracket_setup.seed_by_rating(tournament, by=request.actor)
    elif posted.get("by") == "lot":
        values = checked(LotForm(posted))
        bracket_setup.seed_by_lot(tournament, values["lot"], values["protected"] or 0, by=request.actor)
    else:
        ids = [int(id) for id in posted.get("order", "").split(",") if id.isdecimal() and len(id) < 19]
        if posted.get("by") == "move":
            move = checked(MoveForm(posted))
            ids = [id for id in ids if id != move["entrant"]]
            ids.insert(move["seed"] - 1, move["entrant"])
        bracket_setup.seed_by_hand(tournament, ids, by=request.actor, seen=posted.get("seen", ""))
    if request.actor.did:
        done(request)
    return redirect(desk_url(tournament))


@staff_view()
def options(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if format_of(tournament).has_rounds:
        return redirect(desk_url(tournament))
    state = snapshot.load(tournament, staff=True)
    scene = scene_of(state)
    if request.method != "POST":
        if scene is None:
            return redirect(desk_url(tournament))
        context = {"tournament": tournament, "tab": "desk", "part": "options", "form": PlanForm(scene)}
        return render(request, "bracket/options.html", context)
    if bool(scene) == ("variant" in request.POST):
        raise Refusal(_("Someone else has started the bracket or taken it back meanwhile. Reload the page."))
    form = PlanForm(scene or draft_of(state), request.POST)
    bracket_setup.change_plan(tournament, form.values(), by=request.actor)
    if "start" in request.POST:
        bracket_setup.start(tournament, by=request.actor, seen=request.POST["start"])
    if ("start" in request.POST or scene) and request.actor.did:
        done(request)
    return redirect(desk_url(tournament))


@require_POST
@staff_view()
def unstart(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if "confirmed" not in request.POST and (count := tournament.bouts.exclude(winner="").count()):
        line = ngettext("Its %(count)s result is dropped.", "Its %(count)s results are dropped.", count)
        lines = [line % {"count": count}, gettext("A backup is made first, and the log can undo this.")]
        title, button = gettext("Take the bracket back to its seeding?"), gettext("Drop the results")
        return ask(request, tournament, title=title, lines=lines, button=button, tab="desk")
    bracket_setup.unstart(tournament, by=request.actor)
    done(request)
    return redirect(desk_url(tournament))
