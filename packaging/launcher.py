"""The frozen program's entry point."""

import os
import sys
from pathlib import Path

from desktop_app.cli import main

# A program started from ours must not be given our libraries. We need neither setting from here on.
if sys.platform == "linux":
    os.environ.pop("QT_PLUGIN_PATH", None)
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
# On Windows, a program with no console has no streams either.
sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115

sys.exit(main())
