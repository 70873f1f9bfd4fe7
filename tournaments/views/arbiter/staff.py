"""A tournament's owner invites and removes its staff."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.actions.staff import invite, revoke, set_role
from tournaments.forms.accounts import InvitationForm, RoleForm
from tournaments.models import Invitation, Role, Tournament
from tournaments.views.access import StaffRequest, posted_id, role_of, staff_view
from tournaments.views.handout import handout


@staff_view(Role.OWNER)
def staff(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    form, roles = InvitationForm(request.POST if "lasts" in request.POST else None), RoleForm(request.POST)
    if form.is_valid():
        invite(tournament, form.cleaned_data["role"], form.cleaned_data["lasts"], by=request.actor)
    elif roles.is_valid():
        role = None if "remove" in request.POST else roles.cleaned_data["role"]
        set_role(tournament, roles.cleaned_data["member"], role, by=request.actor)
    elif "revoke" in request.POST:
        revoke(tournament, posted_id(request, "revoke"), by=request.actor)
    else:
        invitations = Invitation.open.filter(tournament=tournament).order_by("-id")
        context = {
            "tournament": tournament,
            "tab": "staff",
            "form": form,
            "roles": Role.choices,
            "members": tournament.staff.select_related("user").order_by("-role", "user__username"),
            "invitations": [(each, handout(request, each.get_absolute_url())) for each in invitations],
        }
        return render(request, "arbiter/staff.html", context)
    return redirect(request.path if role_of(request, tournament) == Role.OWNER else "/manage/")
