"""Reinforcement learning: estimated models, temporal differences, exploration and policy learning."""
