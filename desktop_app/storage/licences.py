"""The third-party notices that About shows."""

from desktop_app.assets import resource


def notices() -> str:
    return "\n\n".join(
        path.read_text(encoding="utf-8") for path in sorted(resource("licences").glob("*.txt"))
    )
