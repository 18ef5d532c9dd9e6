"""Papers, keys and worked solutions, as LaTeX and as PDF."""
