"""The frozen program's entry point."""

import sys

from desktop_app.cli import main

sys.exit(main())
