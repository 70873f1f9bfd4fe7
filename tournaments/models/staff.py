from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import Tournament


class Role(models.IntegerChoices):
    """Each role can do all that the lower ones can."""

    HELPER = 1, _("Helper")  # enters results
    ARBITER = 2, _("Arbiter")  # runs the event
    OWNER = 3, _("Owner")  # also chooses the staff, and deletes

    @property
    def runs_event(self) -> bool:
        return self >= Role.ARBITER

    @property
    def owns_event(self) -> bool:
        return self is Role.OWNER


class Staff(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="posts")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_role_a_user")]

    def __str__(self) -> str:
        return f"{self.user} as {self.get_role_display()}"
