"""The entrants’ pages for staff."""
