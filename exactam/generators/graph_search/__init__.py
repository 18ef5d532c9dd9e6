"""Searching a graph or a maze for a path, and judging a heuristic."""
