from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from pairing.event import MAX_ROUNDS, Scoring
from pairing.standings import EDITION

# An unlisted tournament is protected by its address alone, so the address ends in 40 random bits.
_SLUG_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_slug(name: str) -> str:
    return slugify(f"{slugify(name)[:30]}-{get_random_string(8, _SLUG_LETTERS)}")


def stored_points(scoring: Scoring) -> dict[str, int]:
    """The value of `Tournament.points` that gives this scoring."""
    usual = Scoring()._asdict()
    return {name: points for name, points in scoring._asdict().items() if points != usual[name]}


class LiveTournaments(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(deleted_at=None)


class Tournament(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        SINGLE = "single", _("Single elimination")
        DOUBLE = "double", _("Double elimination")

    class Visibility(models.TextChoices):
        PRIVATE = "private", _("Private: staff only")
        UNLISTED = "unlisted", _("Unlisted: anyone with the link")
        LISTED = "listed", _("Listed: shown on the front page")

    class Preset(models.TextChoices):
        DUTCH = "dutch", _("FIDE Dutch rules (2026)")
        CLUB = "club", _("Club rules (not for rated events)")

    class InitialColour(models.TextChoices):
        WHITE = "w", _("White")
        BLACK = "b", _("Black")

    class Acceleration(models.TextChoices):
        NONE = "none", _("None")
        BAKU = "baku", _("Baku")
        SIMPLE_1 = "simple1", _("Simple, for one round")
        SIMPLE_2 = "simple2", _("Simple, for two rounds")
        IMPORTED = "imported", _("As in the imported file")

    class Numbering(models.TextChoices):
        LOT = "lot", _("By lot")
        RATING = "rating", _("By rating")

    class Paper(models.TextChoices):
        A4 = "a4", _("A4")
        LETTER = "letter", _("Letter")

    slug = models.SlugField(unique=True)
    name = models.CharField(_("name"), max_length=120)
    format = models.CharField(_("format"), max_length=12, choices=Format, default=Format.SWISS)
    visibility = models.CharField(
        _("who can see it"), max_length=8, choices=Visibility, default=Visibility.PRIVATE
    )
    finished = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)

    # Every change bumps the revision. Polling and all caches key on it.
    revision = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    swiss_rounds = models.PositiveSmallIntegerField(
        _("rounds"), default=5, validators=[MinValueValidator(1), MaxValueValidator(MAX_ROUNDS)]
    )
    preset = models.CharField(_("pairing rules"), max_length=5, choices=Preset, default=Preset.DUTCH)
    initial_colour = models.CharField(
        _("top seed's colour in round 1"), max_length=1, choices=InitialColour, default=InitialColour.WHITE
    )
    acceleration = models.CharField(
        _("acceleration"), max_length=8, choices=Acceleration, default=Acceleration.NONE
    )
    cycles = models.PositiveSmallIntegerField(_("games against each opponent"), default=1)
    numbering = models.CharField(_("pairing numbers"), max_length=6, choices=Numbering, default=Numbering.LOT)
    points = models.JSONField(default=dict, blank=True)  # the fields of Scoring that differ from 1, ½, 0
    tiebreaks = models.JSONField(default=list, blank=True)
    tiebreak_edition = models.CharField(max_length=10, default=EDITION)
    only_present = models.BooleanField(_("pair only those who have checked in"), default=False)
    bar_clubs = models.BooleanField(_("club-mates never meet"), default=False)

    city = models.CharField(_("city"), max_length=80, blank=True)
    federation = models.CharField(_("federation"), max_length=3, blank=True)
    start_date = models.DateField(_("first day"), null=True, blank=True)
    end_date = models.DateField(_("last day"), null=True, blank=True)
    schedule = models.JSONField(default=list, blank=True)  # by round: "", "2027-01-31" or "2027-01-31 14:30"
    chief_arbiter = models.CharField(_("chief arbiter"), max_length=120, blank=True)
    deputy_arbiters = models.TextField(_("deputy arbiters"), max_length=1000, blank=True)  # one per line
    time_control = models.CharField(_("time control"), max_length=120, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    paper = models.CharField(_("paper"), max_length=6, choices=Paper, default=Paper.A4)
    short_names = models.BooleanField(_("shorten children's names in public"), default=False)

    with_deleted = models.Manager["Tournament"]()
    objects = LiveTournaments()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/t/{self.slug}/"

    @property
    def manage_url(self) -> str:
        return f"/t/{self.slug}/manage/"

    @property
    def is_private(self) -> bool:
        return self.visibility == self.Visibility.PRIVATE

    @property
    def scoring(self) -> Scoring:
        return Scoring(**self.points)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def version(self) -> tuple[str, int, datetime]:
        """A cache key. The time tells apart equal revisions from either side of a restored database."""
        return self.slug, self.revision, self.changed_at

    def scheduled(self, round_number: int) -> str:
        """When a round starts, as in `schedule`."""
        return str(self.schedule[round_number - 1]) if 0 < round_number <= len(self.schedule) else ""

    def start_of(self, round_number: int) -> tuple[date | None, str]:
        """A round's day and its time in the hall, as far as they have been set."""
        day, _space, time = self.scheduled(round_number).partition(" ")
        return date.fromisoformat(day) if day else None, time
