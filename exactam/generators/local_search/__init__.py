"""Hill climbing and simulated annealing."""
