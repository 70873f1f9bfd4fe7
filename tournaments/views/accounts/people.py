"""The site's owner looks after its accounts."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache

from tournaments.actions.accounts import invite_organiser, revoke_invitation, set_organiser
from tournaments.models import Invitation
from tournaments.views.access import posted_id
from tournaments.views.handout import handout


@never_cache
@login_required
def people(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    invitations = Invitation.open.filter(tournament=None).order_by("-id")
    context: dict[str, object] = {}
    if "reset" in request.POST:
        user = get_object_or_404(User, id=posted_id(request, "reset"))
        uid, token = urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)
        context = {"forgetful": user, "reset": handout(request, f"/reset/{uid}/{token}/")}
    elif request.method == "POST":
        if "invite" in request.POST:
            invite_organiser()
        revoke_invitation(posted_id(request, "revoke"))
        set_organiser(posted_id(request, "allow"), True)
        set_organiser(posted_id(request, "forbid"), False)
        return redirect(request.path)
    context["people"] = User.objects.order_by("username")
    context["invitations"] = [(each, handout(request, each.get_absolute_url())) for each in invitations]
    return render(request, "accounts/people.html", context)
