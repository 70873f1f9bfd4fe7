"""Elimination brackets as the site reads and draws them."""
