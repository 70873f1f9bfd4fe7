"""Standings, crosstables, cards and the reasons for pairings."""
