"""Turning HTML into PDF, away from the threads that answer requests."""
