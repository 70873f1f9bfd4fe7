from django.db import models

from pairing.event import Colour, Outcome
from tournaments.models.entrant import Entrant
from tournaments.models.tournament import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(null=True, blank=True)  # empty while it is a private draft

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Match(models.Model):
    """Two seats at a board, or the pairing-allocated bye: one seat and no board."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    board = models.PositiveSmallIntegerField(null=True, blank=True)
    adjourned = models.BooleanField(default=False)
    by_hand = models.BooleanField(default=False)
    changed_at = models.DateTimeField(null=True, blank=True)  # when the pairing changed after publication

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "board"], name="one_match_a_board")]

    def __str__(self) -> str:
        return f"board {self.board}"


class Seat(models.Model):
    """One side of a match. It repeats the round so that the database can refuse a second seat in it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="seats")
    # Blank for the bye, and for an imported forfeit that names no colours.
    colour = models.CharField(max_length=1, blank=True, choices=[(c.value, c.name) for c in Colour])
    outcome = models.CharField(
        max_length=1, default=Outcome.PENDING.value, choices=[(o.value, o.name) for o in Outcome]
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_seat_a_round")]

    def __str__(self) -> str:
        return f"{self.colour} {self.outcome}"
