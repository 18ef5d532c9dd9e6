"""Naive Bayes: smoothed estimates, posteriors and labels."""
