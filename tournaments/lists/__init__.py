"""Entrant lists as people keep them.

A file becomes a `sheet` of text, its `layout` says what each column holds, `reading` turns the rows into
people, and `matching` sets those against the entrants so far. Nothing here touches the database.
"""
