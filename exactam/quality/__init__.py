"""The quality report: what every form guarantees, measured."""
