"""The look that all of newsprep's pages share."""

from pathlib import Path

_SHARED = Path(__file__).parent / "data" / "look.css"


def stylesheet(*own: Path) -> str:
    """Return the shared stylesheet, followed by a page's own."""
    return "\n".join(path.read_text(encoding="utf-8") for path in (_SHARED, *own))
