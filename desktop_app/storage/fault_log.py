"""The log of unexpected errors. It says where in the code, and nothing of the user's table."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from desktop_app import __version__
from desktop_app.storage.folders import data_folder


def log_fault(error: BaseException) -> Path:
    """An exception's message can quote a cell, so only its type and its frames are written."""
    when = datetime.now().isoformat(timespec="seconds")
    lines = [f"{when} Branchwise {__version__}, Python {platform.python_version()}, {platform.system()}"]
    for frame, line in traceback.walk_tb(error.__traceback__):
        lines.append(f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}")
    path = data_folder() / "errors.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as log:
        log.write("\n".join([*lines, type(error).__qualname__, "", ""]))
    return path
