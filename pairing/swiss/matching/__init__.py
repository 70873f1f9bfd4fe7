"""Perfect matchings in dense graphs. Nothing here knows any chess.

A vertex is a small whole number, and a set of vertices is an integer with those bits set, so one machine
operation looks at dozens of edges and nothing ever loops over the edges of a graph.
"""
