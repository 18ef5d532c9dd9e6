"""Exact algorithms that read like the textbook's and return small typed traces."""
