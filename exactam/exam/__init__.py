"""Blueprints, and what is made of them before any target is involved."""
