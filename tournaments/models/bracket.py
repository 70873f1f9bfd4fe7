"""Elimination brackets: who was seeded where, and what happened in each match."""

from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from pairing.elimination import Seating, Variant
from tournaments.models.entrant import Entrant
from tournaments.models.tournament import Tournament

MAX_TABLES = 512


class Plan(models.Model):
    """The organiser's choices for a bracket. A tournament without this row has the defaults."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="plans")
    variant = models.CharField(
        max_length=4, default=Variant.BASE.value, choices=[(v.value, v.value) for v in Variant]
    )
    seating = models.CharField(
        max_length=5, default=Seating.SEED.value, choices=[(s.value, s.value) for s in Seating]
    )
    reset = models.BooleanField(default=True)
    third_place = models.BooleanField(default=False)
    best_of = models.JSONField(default=dict, blank=True)  # by the key of the round, where it is not 1
    tables = models.PositiveSmallIntegerField(  # 0 for as many as are needed
        _("tables"), default=0, validators=[MaxValueValidator(MAX_TABLES)]
    )
    closed_tables = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament"], name="one_plan_a_tournament")]

    def __str__(self) -> str:
        return f"variant {self.variant}"


class Seed(models.Model):
    """An entrant's place in a bracket that has started. Before that, the order is `Entrant.number`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="seeds")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="seeds")
    number = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()  # in the first column, from 0 at the top
    late = models.BooleanField(default=False)
    # These two count only while the entrant is withdrawn. The revision orders the departures.
    left_at_revision = models.PositiveIntegerField(null=True, blank=True)
    disqualified = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant"], name="one_seed_an_entrant"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_seed_a_number"),
            models.UniqueConstraint(fields=["tournament", "position"], name="one_seed_a_position"),
        ]

    def __str__(self) -> str:
        return f"seed {self.number}"


class Bout(models.Model):
    """A match of a bracket that has been called or decided. It counts only while these two meet there."""

    class Winner(models.TextChoices):
        UPPER = "upper"
        LOWER = "lower"
        NEITHER = "neither"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="bouts")
    key = models.CharField(max_length=8)  # see pairing.elimination.wiring.Node
    upper = models.ForeignKey(Seed, models.CASCADE, related_name="upper_bouts")
    lower = models.ForeignKey(Seed, models.CASCADE, related_name="lower_bouts")
    winner = models.CharField(max_length=7, blank=True, choices=Winner)  # blank while it is being played
    upper_score = models.PositiveIntegerField(null=True, blank=True)  # in tenths
    lower_score = models.PositiveIntegerField(null=True, blank=True)
    walkover = models.BooleanField(default=False)
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    called_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_bout_a_key")]

    def __str__(self) -> str:
        return self.key


class StageLink(models.Model):
    """One end of the link between a group and its play-off.

    A link counts only where both ends name each other, so an imported file cannot attach itself to a stage.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stage_links")
    other_slug = models.SlugField()
    other_is_later = models.BooleanField()

    def __str__(self) -> str:
        return self.other_slug
