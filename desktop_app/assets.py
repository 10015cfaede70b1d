"""Where the shipped files are, in a checkout, a wheel and a frozen build."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(*parts: str) -> Path:
    return _shipped("resources").joinpath(*parts)


def manual_page(name: str) -> Path:
    return _shipped("docs") / f"{name}.md"


def _shipped(folder: str) -> Path:
    """Wheels and frozen builds hold the folder inside the package; a checkout, beside it."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder
