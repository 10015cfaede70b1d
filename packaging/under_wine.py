"""Freezing for Windows on Linux, with conda-forge's Windows Python under Wine."""

import os
from pathlib import Path

from freezing import HERE, REQUIREMENTS, ROOT, UV, freeze, run

PYTHON = "3.12"
TOOLS = {
    "wine": "Install it with: sudo apt install wine wine64",
    "x86_64-w64-mingw32-ld": "Install it with: sudo apt install binutils-mingw-w64-x86-64",
    "xvfb-run": "Install it with: sudo apt install xvfb xauth",
    "micromamba": "See https://mamba.readthedocs.io for how to install it.",
}


def freeze_under_wine(work: Path) -> Path:
    for folder, package in (("winpy", f"python={PYTHON}"), ("winicu", "icu=78")):
        if not (work / folder / "conda-meta").is_dir():
            source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
            run("micromamba", "create", "--quiet", "-y", "-p", work / folder, *source, package)
    windows = (
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        PYTHON,
        "--only-binary",
        ":all:",
    )
    run(UV, "pip", "sync", "--quiet", "--target", work / "winpy/Lib/site-packages", *windows, REQUIREMENTS)
    wine = ("xvfb-run", "-a", "bash", HERE / "windows/wine.sh", work)
    return freeze(
        lambda *arguments: run(*wine, work / "winpy/python.exe", *arguments, cwd=ROOT, env=_plain()), work
    )


def _plain() -> dict[str, str]:
    """This environment, less what would point the Windows Python at the Linux one."""
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "VIRTUAL_ENV"))
    }
