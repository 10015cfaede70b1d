"""What the three builds share: the version, the pinned libraries and PyInstaller."""

import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
VERSION: str = runpy.run_path(str(ROOT / "desktop_app/__init__.py"))["__version__"]
REQUIREMENTS = HERE / "requirements.txt"
UV = os.environ.get("UV", "uv")
NEEDS_UV = {UV: "Install it with: pip install uv"}


def run(*command: str | Path, **options: Any) -> None:
    subprocess.run(command, check=True, **options)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def freeze(run_python: Callable[..., None], work: Path) -> Path:
    """Run the spec, and return the folder that it fills. Paths are relative, so that they suit Wine too."""
    folder = work.relative_to(ROOT)
    emptied(work / "prepared")
    run_python("packaging/prepare.py", folder / "prepared")
    places = ("--distpath", folder / "bundle", "--workpath", folder / "pyinstaller")
    run_python("-m", "PyInstaller", "-y", "--log-level=WARN", *places, "packaging/branchwise.spec")
    return work / "bundle"


def freeze_natively(work: Path) -> Path:
    """Freeze this Python, in an environment that holds the pinned libraries and nothing else."""
    python = work / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    run(UV, "venv", "--quiet", "--allow-existing", "--python", sys.executable, work / "venv")
    run(UV, "pip", "sync", "--quiet", "--python", python, REQUIREMENTS)
    return freeze(lambda *arguments: run(python, *arguments, cwd=ROOT), work)
