"""Markov decision processes on state diagrams."""
