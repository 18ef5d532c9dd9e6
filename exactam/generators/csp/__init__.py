"""Constraint satisfaction: filtering domains, and choosing what to try next."""
