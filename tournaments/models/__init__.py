"""What happened is stored here. Scores, standings and places are derived from it."""

from tournaments.models import bracket
from tournaments.models.entrant import Absence, Bar, Entrant
from tournaments.models.invitation import Invitation
from tournaments.models.log import LogEntry
from tournaments.models.round import Match, Round, Seat
from tournaments.models.staff import Role, Staff
from tournaments.models.tournament import Tournament

__all__ = [
    "Absence",
    "Bar",
    "Entrant",
    "Invitation",
    "LogEntry",
    "Match",
    "Role",
    "Round",
    "Seat",
    "Staff",
    "Tournament",
    "bracket",
]
