"""The neutral model of a problem, and its marking. It knows no family and no target."""
