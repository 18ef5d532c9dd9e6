"""Gridworlds: value iteration, policies, and the routes that rewards and discounts make best."""
