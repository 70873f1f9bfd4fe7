"""A whole tournament as one JSON file. `actions.backups` restores it, and docs/files.md gives the format."""

from tournaments.backups.automatic import save_automatically
from tournaments.backups.writer import dump

__all__ = ["dump", "save_automatically"]
