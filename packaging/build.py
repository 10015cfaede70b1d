"""uv run packaging/build.py linux|windows|macos: writes one installer into dist/."""

import argparse
import shutil
import subprocess
import sys

import build_linux
import build_macos
import build_windows
from freezing import ROOT

SYSTEMS = {"linux": build_linux, "windows": build_windows, "macos": build_macos}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--bundle-only", action="store_true", help="stop at build/SYSTEM/bundle/")
    arguments = parser.parse_args()
    system, work = SYSTEMS[arguments.system], ROOT / "build" / arguments.system
    if missing := {tool: advice for tool, advice in system.tools().items() if not shutil.which(tool)}:
        sys.exit("\n".join(f"{tool} is missing. {advice}" for tool, advice in missing.items()))
    work.mkdir(parents=True, exist_ok=True)
    (ROOT / "dist").mkdir(exist_ok=True)
    try:
        bundle = system.bundle(work)
        made = bundle if arguments.bundle_only else system.installer(bundle, work)
    except subprocess.CalledProcessError as error:
        sys.exit(f"This step failed: {' '.join(map(str, error.cmd[:3]))} ...")
    print(made if made.is_dir() else f"{made} ({made.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
