"""Who may organise events on this site. These changes belong to no tournament, so they have no log."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from pairing.message import Refusal, _
from tournaments.accounts import first_owner_path
from tournaments.models import Invitation, Role

INVITATION_LASTS = timedelta(days=7)


def make_first_owner(user: User) -> None:
    if first_owner_path() is None:
        raise Refusal(_("This site already has an owner."))
    User.objects.filter(id=user.pk).update(is_superuser=True, is_staff=True)


def set_organiser(user_id: int, allowed: bool) -> None:
    """The site's owner is always one."""
    User.objects.filter(id=user_id, is_superuser=False).update(is_staff=allowed)


def invite_organiser() -> None:
    Invitation.objects.create(role=Role.OWNER, expires_at=timezone.now() + INVITATION_LASTS)


def revoke_invitation(invitation_id: int) -> None:
    Invitation.open.filter(id=invitation_id, tournament=None).delete()
