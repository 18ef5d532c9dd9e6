"""Convolution of signals and images."""
