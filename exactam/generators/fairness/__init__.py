"""Fairness of a binary decision: rates within groups, parity, and causal graphs."""
