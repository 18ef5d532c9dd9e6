"""Bayes nets: inference, d-separation, size and estimation."""
