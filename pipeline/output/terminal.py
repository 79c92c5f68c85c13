"""Shows a record's text on a terminal."""


def printable(text: str, most: int = 200) -> str:
    """Return text on one line, cut to ``most`` characters, with no control character in it."""
    shown = "".join(char if char.isprintable() else " " for char in text[:most])
    return f"{shown}…" if len(text) > most else shown
