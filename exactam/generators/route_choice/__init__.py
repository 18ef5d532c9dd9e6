"""Drivers who choose among routes that slow down when they are shared."""
