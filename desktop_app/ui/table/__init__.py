"""The table panel: editor, charts and check-up."""
