"""A PrairieLearn course. ``generating`` and ``element`` run inside PrairieLearn; the rest writes the files."""
