"""Randomized exam problems with exact keys for university AI courses."""

__version__ = "0.1.0"
