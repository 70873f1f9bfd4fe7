from django.db import models
from django.utils import timezone

from pairing.message import Message
from tournaments.models.tournament import Tournament


class LogEntry(models.Model):
    """Who changed what and when, with the rows as they were so that the change can be undone."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    revision = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    who = models.CharField(max_length=150, blank=True)  # blank for the command line
    kind = models.CharField(max_length=20)
    template = models.TextField()  # translated when shown
    values = models.JSONField(default=dict, blank=True)

    edits = models.JSONField(default=list, blank=True)  # of actions.rows.Edit
    relies_on = models.JSONField(default=list, blank=True)  # see Change.log
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    request_key = models.CharField(max_length=64, blank=True, db_index=True)  # see Actor

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "revision"], name="one_entry_a_revision")
        ]

    def __str__(self) -> str:
        return str(self.message)

    @property
    def message(self) -> Message:
        return Message(self.template, self.values)
