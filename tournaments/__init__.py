"""The tournament site."""
