"""Genetic algorithms: selection, crossover and mutation."""
