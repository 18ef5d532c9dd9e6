"""A PrairieLearn course. ``generating`` and ``element`` run inside it; the rest writes its files."""
