"""The arbiter's standings, where ties are settled."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tournaments import snapshot
from tournaments.actions.standings import clear_playoff, draw_lots, record_playoff
from tournaments.forms.standings import TieForm
from tournaments.models import Tournament
from tournaments.standings.sheet import Sheet
from tournaments.standings.ties import ties, too_early
from tournaments.views.access import StaffRequest, staff_view
from tournaments.views.answers import done
from tournaments.views.standings import rows


@staff_view()
def standings(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    state = snapshot.load(tournament, staff=True)
    sheet, waiting = Sheet(state), too_early(state)
    context = {
        "tournament": tournament,
        "tab": "standings",
        "sheet": sheet,
        "rows": rows.standings_rows(sheet),
        "on_a_phone": rows.ON_A_PHONE,
        "too_early": waiting,
        "ties": [] if waiting else ties(state),
    }
    return render(request, "standings/staff.html", context)


@staff_view()
def tie(request: StaffRequest, tournament: Tournament, first: int) -> HttpResponse:
    state, overview = snapshot.load(tournament, staff=True), f"{tournament.manage_url}standings/"
    found = None if too_early(state) else next((tie for tie in ties(state) if tie.first == first), None)
    shown = found and " ".join(map(str, sorted(found.ids)))
    if found is None or request.POST.get("level", shown) != shown:
        messages.error(request, gettext("The standings have changed, and that tie is no longer there."))
        return redirect(overview)
    by_lot = Sheet(state).settled.get(found.places[0][0].id, False)
    form = TieForm(found, by_lot, request.POST if request.method == "POST" else None)
    if "draw" in request.POST:
        draw_lots(tournament, found.ids, by=request.actor)
    elif "clear" in request.POST:
        clear_playoff(tournament, found.ids, by=request.actor)
    elif form.is_valid():
        record_playoff(tournament, form.order, by_lot=form.cleaned_data["how"] == "lot", by=request.actor)
    else:
        context = {"tournament": tournament, "tab": "standings", "tie": found, "form": form, "level": shown}
        return render(request, "standings/tie.html", context)
    done(request)
    return redirect(overview)
