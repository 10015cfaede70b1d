"""Handing a tree on: the Share dialog, and predicting a whole file."""
