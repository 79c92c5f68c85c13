"""CSV that Excel opens with its accents, and in which no cell runs as a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

# Excel's limit, in UTF-16 code units. It spills a longer cell into the next rows.
MAX_CELL_LENGTH = 32_767

# A formula starts with one of these, which East Asian versions also take at full width.
_STARTS_A_FORMULA = r"""(?:[\t\r]|[\s"]*+[-=+@－＝＋＠])"""
# Where lists are parted by semicolons, Excel splits a file at those and at every line's end,
# quoted or not. A dash there is mostly prose, and is guarded only if a call or a link follows.
_HIDES_A_FORMULA = r"""[ "]*+(?:[=＝]|[-+@－＋＠][^;\r\n]*?(?:[A-Za-z\d]\(|\|[^;\r\n|]*!))"""
# Apostrophes that were there already get one more, so that reading back is never in doubt.
_GUARDED = rf"(?='*+{_STARTS_A_FORMULA})"
_GUARDED_WITHIN = rf"(?='*+{_HIDES_A_FORMULA})"
_NEEDS_GUARD, _HAS_GUARD = re.compile(_GUARDED), re.compile(f"'{_GUARDED}")
_NEEDS_GUARD_WITHIN = re.compile(rf"([;\r\n]){_GUARDED_WITHIN}")
_HAS_GUARD_WITHIN = re.compile(rf"([;\r\n])'{_GUARDED_WITHIN}")


class SpreadsheetWriter:
    """Writes rows to a binary file, which it leaves open. Nothing waits in the writer.

    None is an empty cell, and numbers stay numbers. Text too long for a cell is cut.
    """

    def __init__(
        self, file: BinaryIO, header: Sequence[str], mark: bytes = codecs.BOM_UTF8
    ) -> None:
        file.write(mark)  # without it, Excel takes the file for the local code page
        self._writer = csv.writer(codecs.getwriter("utf-8")(file, "replace"))
        self.write(header)

    def write(self, cells: Iterable[object]) -> None:
        self._writer.writerow([_cell(value) for value in cells])


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None or isinstance(value, int | float):
        return value
    return guarded(fitting(str(value)))


def guarded(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    text = _NEEDS_GUARD_WITHIN.sub(r"\1'", text.replace("\0", "\ufffd"))
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguarded(cell: str) -> str:
    """Return the text that ``guarded`` was given."""
    return _HAS_GUARD_WITHIN.sub(r"\1", cell[1:] if _HAS_GUARD.match(cell) else cell)


def fitting(text: str) -> str:
    """Return as much of a text's start as one cell takes."""
    text = text[:MAX_CELL_LENGTH]
    # A character takes two units at most: as a surrogate pair, or as itself and a guard.
    while len(text) >= MAX_CELL_LENGTH // 2:
        excess = len(guarded(text).encode("utf-16-le", "replace")) // 2 - MAX_CELL_LENGTH
        if excess <= 0:
            break
        text = text[: -((excess + 1) // 2)]
    return text
