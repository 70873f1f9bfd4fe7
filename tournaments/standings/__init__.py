"""Standings, crosstables and cards as plain values, shared by screen, paper and JSON."""
