"""Reads the small text files that users write: lists and settings."""

import codecs
from pathlib import Path

from side_inputs.errors import CannotRunError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def unicode_encoding(start: bytes) -> str:
    """Name the encoding of text from its byte order mark, or from the zero bytes of UTF-16."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    zeros = [position for position, byte in enumerate(start[:4]) if byte == 0]
    return "utf-16-le" if zeros == [1, 3] else "utf-16-be" if zeros == [0, 2] else "utf-8"


def read_text(path: str | Path) -> str:
    """Return a file's text, saved as UTF-8, UTF-16 or, as Excel does, Windows-1252."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise CannotRunError(f"cannot read {path}: {error.strerror}") from error
    try:
        return content.decode(unicode_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
