"""Logging in, joining, and looking after accounts."""
