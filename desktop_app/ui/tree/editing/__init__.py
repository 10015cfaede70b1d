"""Shaping a learned tree, and writing one by hand."""
