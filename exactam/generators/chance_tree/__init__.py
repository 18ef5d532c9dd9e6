"""Game trees with chance nodes: expectimax and expectiminimax."""
