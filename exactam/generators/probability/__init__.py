"""Joint tables, independence, Bayes' rule and expectation."""
