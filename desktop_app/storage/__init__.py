"""Bytes: table files, the project file and exports."""
