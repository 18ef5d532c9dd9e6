"""One package per family. Its modules declare forms, which are found with no list to keep."""
