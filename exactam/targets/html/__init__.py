"""A problem's HTML and SVG, for every web target. It runs inside PrairieLearn, on the standard library."""
