"""Choosing a tournament's staff.

These changes are logged without their rows: a log travels in backups, where a link or an account must not.
"""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from pairing.message import Refusal, _
from tournaments.actions.change import Actor, changing
from tournaments.models import Invitation, Role, Staff, Tournament

_ROLES = {Role.HELPER: _("a helper"), Role.ARBITER: _("an arbiter"), Role.OWNER: _("an owner")}


def invite(tournament: Tournament, role: Role, lasts: timedelta, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        tournament.invitations.create(role=role, expires_at=timezone.now() + lasts)
        change.log("staff", _("Made a link to join as %(role)s.", role=_ROLES[role]), undoable=False)


def revoke(tournament: Tournament, invitation_id: int, *, by: Actor) -> None:
    with changing(tournament, by=by, even_finished=True) as change:
        if tournament.invitations.filter(id=invitation_id).delete()[0]:
            change.log("staff", _("Revoked an invitation."), undoable=False)


def accept(invitation: Invitation, user: User) -> None:
    """Give the user what the invitation offers. It never lowers a role, and is not used up for nothing."""
    with transaction.atomic():
        if invitation.tournament:
            gained = _join(invitation.tournament, user, Role(invitation.role))
        else:
            gained = bool(User.objects.filter(id=user.pk, is_staff=False).update(is_staff=True))
        still_open = Invitation.open.filter(id=invitation.pk)
        if not (still_open.delete()[0] if gained and invitation.works_once else still_open.exists()):
            raise Refusal(_("This link has expired or has been used. Ask for a new one."))


def _join(tournament: Tournament, user: User, role: Role) -> bool:
    with changing(tournament, by=Actor(user), even_finished=True) as change:
        if tournament.staff.filter(user=user, role__gte=role).exists():
            return False
        Staff.objects.update_or_create(tournament=tournament, user=user, defaults={"role": role})
        message = _("%(name)s joined as %(role)s.", name=user.get_username(), role=_ROLES[role])
        change.log("staff", message, undoable=False)
    return True


def set_role(tournament: Tournament, staff_id: int, role: Role | None, *, by: Actor) -> None:
    """Change what a member of staff may do or, without a role, remove them."""
    with changing(tournament, by=by, even_finished=True) as change:
        member = tournament.staff.filter(id=staff_id).first()
        if member is None or member.role == role:
            return
        if member.role == Role.OWNER and tournament.staff.filter(role=Role.OWNER).count() == 1:
            raise Refusal(_("A tournament needs an owner. Make someone else an owner first."))
        name = member.user.get_username()
        if role:
            member.role = role
            member.save()
            message = _("Made %(name)s %(role)s.", name=name, role=_ROLES[role])
        else:
            member.delete()
            # The helpers' link works many times, so it would let them straight back in.
            tournament.invitations.filter(role=Role.HELPER).delete()
            message = _("Removed %(name)s from the staff, and revoked any link for helpers.", name=name)
        change.log("staff", message, undoable=False)
