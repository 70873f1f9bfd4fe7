"""Tournaments to and from other programs: report files (TRF) and spreadsheets (CSV)."""
