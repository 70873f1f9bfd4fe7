from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_ROUNDS, Outcome
from pairing.order import TITLES
from tournaments.models.tournament import Tournament


class Entrant(models.Model):
    class Sex(models.TextChoices):
        FEMALE = "w", _("Female")
        MALE = "m", _("Male")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(_("name"), max_length=100)
    rating = models.PositiveSmallIntegerField(_("rating"), default=0, validators=[MaxValueValidator(9999)])
    title = models.CharField(_("title"), max_length=3, blank=True, choices=[(t, t) for t in TITLES])
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    fide_id = models.CharField(_("FIDE ID"), max_length=11, blank=True)
    club = models.CharField(_("club"), max_length=100, blank=True)
    sex = models.CharField(_("sex"), max_length=1, blank=True, choices=Sex)
    # These two are private, and a public snapshot does not hold them.
    birth = models.CharField(_("birth date"), max_length=10, blank=True)  # YYYY/MM/DD, or the year alone
    contact = models.CharField(_("contact"), max_length=200, blank=True)

    # Empty until the order is fixed. Until then, and for a latecomer, the snapshot slots them in by strength.
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    present = models.BooleanField(_("checked in"), default=False)
    withdrawn_from = models.PositiveSmallIntegerField(null=True, blank=True)  # the first round missed
    fixed_table = models.PositiveSmallIntegerField(
        _("fixed table"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(9999)]
    )
    playoff = models.JSONField(null=True, blank=True)  # a place among those level, as ranking.Playoff
    virtual_points = models.JSONField(default=list, blank=True)  # acceleration, in tenths by round
    adjustments = models.JSONField(default=list, blank=True)  # penalties and bonuses as [round, tenths]

    def __str__(self) -> str:
        return self.name


class Absence(models.Model):
    """A round that an entrant sits out. It outlives the round's pairing, so pairing again respects it."""

    KINDS = {
        Outcome.HALF_BYE.value: _("Half-point bye"),
        Outcome.ZERO_BYE.value: _("Zero-point bye"),
        Outcome.FULL_BYE.value: _("Full-point bye"),
    }

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="absences")
    round_number = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=1, choices=KINDS)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "round_number"], name="one_absence_a_round")
        ]

    def __str__(self) -> str:
        return f"{self.outcome} in round {self.round_number}"


class Bar(models.Model):
    """Entrants whose bars share a group may not meet in these rounds."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="bars")
    group = models.PositiveIntegerField()
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(default=MAX_ROUNDS)

    def __str__(self) -> str:
        return f"group {self.group}"
