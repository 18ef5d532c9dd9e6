"""Two-player game trees: minimax and alpha-beta search."""
