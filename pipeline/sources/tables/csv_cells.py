"""Cuts the lines of a CSV file into rows, so that a broken row fails alone."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from side_inputs.platform.tables import MAX_CELL_CHARS
from transforms.message import too_large

_SPACE_AFTER_QUOTE = re.compile(r'(?<=[^"]")[ \t]+(?=[,;|\r\n]|$)')


class EndlessRowError(Exception):
    """The end of a row is not sought any further."""


class Cells(NamedTuple):
    """A row, and the line on which it starts. If it is broken, ``problem`` says how."""

    line: int
    cells: list[str]
    problem: str | None = None


class RowCutter:
    """Reads each row as RFC 4180 has it. Only one that does not fit is tried in other dialects.

    Left to itself, the csv module drops stray quotes, and lets one swallow the rows that follow.
    """

    def __init__(self, text: TextIO, delimiter: str, is_spaced: bool, limit: int) -> None:
        self.line = 1
        self._text = text
        self._delimiter = delimiter
        self._is_spaced = is_spaced
        self._limit = limit
        self._most = max(limit, MAX_CELL_CHARS)
        self._ahead: deque[str] = deque()
        # A broken row's lines are read again. This keeps that in proportion to the file.
        self._allowance = self._most
        csv.field_size_limit(max(csv.field_size_limit(), self._most))

    def next_row(self, width: int) -> Cells | None:
        """Return the next row, which should have ``width`` cells, or None at the end."""
        if next(self._lines(), None) is None:
            return None
        first = self._parsed()
        cells, count = first
        if cells is None or (len(cells) != width and '"' in self._ahead[0]):
            fitting = (one for one in self._in_other_dialects() if len(one[0] or ()) == width)
            cells, count = next(fitting, first)
        line, self.line = self.line, self.line + count
        for _ in range(count):
            self._allowance += 8 * len(self._ahead.popleft())
        if cells is None:
            return Cells(line, [], "a quote is never closed, or one inside a cell is not doubled")
        return Cells(line, cells)

    def _in_other_dialects(self) -> Iterator[tuple[list[str] | None, int]]:
        yield self._parsed(escapechar="\\")  # Spark and MySQL
        yield self._parsed(lambda line: _SPACE_AFTER_QUOTE.sub("", line))
        # Where nothing is quoted, as in most TSV, a headline can open with a quote.
        bare = self._ahead[0].rstrip("\r\n").split(self._delimiter)
        if self._delimiter == "\t" or not any(map(_seems_quoted, bare)):
            yield bare, 1

    def _parsed(
        self, mend: Callable[[str], str] = str, escapechar: str | None = None
    ) -> tuple[list[str] | None, int]:
        """Return the cells, if the quoting is sound, and the number of lines to pass."""
        reader = csv.reader(
            map(mend, self._lines()),
            delimiter=self._delimiter,
            skipinitialspace=self._is_spaced,
            escapechar=escapechar,
            strict=True,
        )
        try:
            return next(reader), reader.line_num
        except csv.Error:
            if self._allowance < 0:
                raise EndlessRowError("too many of its quotes are never closed") from None
            return None, 1

    def _lines(self) -> Iterator[str]:
        """Yield the lines from the row's first, and keep them."""
        size = 0
        for line in self._ahead:
            size += len(line)
            self._allowance -= len(line)
            yield line
        while line := self._text.readline(self._most + 1):
            self._ahead.append(line)
            if (size := size + len(line)) > self._most:
                why = too_large(None, self._limit)
                raise EndlessRowError(f"{why}, or a quote is never closed")
            yield line


def _seems_quoted(cell: str) -> bool:
    return cell.count('"') % 2 == 1 or (cell.startswith('"') and cell.endswith('"'))
