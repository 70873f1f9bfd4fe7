"""Play-offs, and the links between stages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pairing.message import Refusal, _
from tournaments.actions.bracket_playoff import GroupsUnfinished, create_playoff
from tournaments.actions.change import AlreadyDone
from tournaments.formats import FORMATS, format_of
from tournaments.forms.brackets import PlayoffForm
from tournaments.models import Role, Tournament
from tournaments.navigation import desk_url
from tournaments.views.access import StaffRequest, ensure_organiser, role_of, staff_view
from tournaments.views.answers import ask, done
from tournaments.views.public.live import visible


@staff_view()
def playoff(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    ensure_organiser(request)
    if not format_of(tournament).has_rounds:
        raise Refusal(_("Only a Swiss or a round robin can send entrants to a play-off."))
    others = Tournament.objects.filter(format__in=[key for key, each in FORMATS.items() if each.has_rounds])
    if not request.user.is_superuser:
        others = others.filter(staff__user=request.user, staff__role__gte=Role.ARBITER)
    others = others.exclude(pk=tournament.pk).order_by("-changed_at")
    form = PlayoffForm(tournament, list(others), request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made = create_playoff(**form.cleaned_data, by=request.actor, early="confirmed" in request.POST)
        except GroupsUnfinished as unfinished:
            lines = [reason.render(gettext) for reason in unfinished.reasons]
            title, button = gettext("Start the play-off early?"), gettext("Use the standings as they are")
            return ask(request, tournament, title=title, lines=lines, button=button, tab="standings")
        except AlreadyDone:
            raise
        except Refusal as refusal:
            form.add_error(None, refusal.message.render(gettext))
        else:
            done(request)
            return redirect(desk_url(made))
    return render(
        request, "bracket/playoff.html", {"tournament": tournament, "tab": "standings", "form": form}
    )


@require_safe
@never_cache
def stages(request: HttpRequest, slug: str) -> HttpResponse:
    """The other stages that this visitor could find anyway: those listed, and those they are staff of."""
    tournament = visible(request, slug)
    is_later = dict(tournament.stage_links.values_list("other_slug", "other_is_later"))
    linked = Tournament.objects.filter(slug__in=is_later, stage_links__other_slug=slug).distinct()
    links = []
    for other in linked.order_by("name"):
        role = role_of(request, other)
        if role or other.visibility == Tournament.Visibility.LISTED:
            url = other.manage_url if role and "manage" in request.GET else other.get_absolute_url()
            links.append((other.name, url, is_later[other.slug]))
    return render(request, "bracket/stage_links.html", {"links": links})
