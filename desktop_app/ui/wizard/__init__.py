"""The wizard panel: one question at a time."""
