"""The user's own folders. BRANCHWISE_HOME moves them all, for a portable copy or a test."""

import os
from pathlib import Path

import platformdirs


def chosen_home() -> Path | None:
    home = os.environ.get("BRANCHWISE_HOME")
    return Path(home) if home else None


def data_folder() -> Path:
    """For recovery copies and the error log."""
    return chosen_home() or platformdirs.user_data_path("Branchwise", appauthor=False)


def cache_folder() -> Path:
    home = chosen_home()
    return home / "cache" if home else platformdirs.user_cache_path("Branchwise", appauthor=False)
