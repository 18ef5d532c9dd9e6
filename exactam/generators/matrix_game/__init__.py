"""Two-player games: dominance, equilibria, security levels and the normal form."""
