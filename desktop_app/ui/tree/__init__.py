"""The tree panel: drawing, working and editing by hand."""
