"""A tree in the forms that are handed to other people and programs."""
