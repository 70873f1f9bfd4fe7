from secrets import token_urlsafe

from django.db import models
from django.utils import timezone

from tournaments.models.staff import Role
from tournaments.models.tournament import Tournament


def new_token() -> str:
    return token_urlsafe(18)


class OpenInvitations(models.Manager["Invitation"]):
    def get_queryset(self) -> models.QuerySet["Invitation"]:
        return super().get_queryset().filter(expires_at__gt=timezone.now(), tournament__deleted_at=None)


class Invitation(models.Model):
    """A link to join a tournament's staff or, without a tournament, to organise events on this site."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="invitations", null=True, blank=True
    )
    role = models.PositiveSmallIntegerField(choices=Role)
    token = models.CharField(max_length=24, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    objects = models.Manager["Invitation"]()
    open = OpenInvitations()

    def __str__(self) -> str:
        return f"invitation as {self.get_role_display()}"

    def get_absolute_url(self) -> str:
        return f"/join/{self.token}/"

    @property
    def works_once(self) -> bool:
        """A whole team of helpers can scan one code. More power is handed to one person at a time."""
        return self.role > Role.HELPER
