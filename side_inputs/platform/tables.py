"""The one reader of the tables and lists that people and spreadsheets save."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from side_inputs.platform.errors import CannotRunError

DELIMITERS = ",;\t|"
# What pasting and exporting leave around a cell.
PADDING = " \t\r\n\xa0\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufeff\x1a\0"
# The form of a table is told from its start, where titles may stand above the header.
_START_CHARS = 2**20
START_ROWS = 50
# A cell can be a whole page. The csv module's own limit is an eighth of a megabyte.
MAX_CELL_CHARS = 32 * 2**20
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_END = "\uffff"  # not a character, so no text has it

# The line on which it starts, and its cells.
Row = tuple[int, list[str]]


class Table(NamedTuple):
    """``rows`` are those below any header, less blank ones, each read when it is asked for.

    Their cells are as saved. Broken quoting is a CannotRunError that names its line.
    ``start`` holds the first rows of the file, trimmed, by which its form was told.
    """

    name: str
    delimiter: str
    header: list[str]
    start: list[Row]
    rows: Iterator[Row]

    def entries(self, width: int = 0) -> Iterator[Row]:
        """Yield the rows as a list's entries: trimmed, and without comments or repeated headers.

        Each has as many cells as the header or, without one, as any ``width`` that is given.
        """
        width = len(self.header) or width
        for line, cells in _trimmed(self.rows):
            if cells == self.header:  # lists that were joined end to end
                continue
            if width and len(cells) != width:
                if any(cells[width:]):
                    raise CannotRunError(
                        f"{self.name}, line {line}: more cells than the header has; put quotes"
                        f" around a cell that holds {self.delimiter!r}"
                    )
                cells = (cells + [""] * width)[:width]
            yield line, cells


def read_table(
    text: str | Iterable[str],
    name: str,
    headings: Callable[[list[str]], int] = lambda cells: 0,
    fit: Callable[[list[Row]], float] = lambda rows: 0,
    delimiters: str = DELIMITERS,
) -> Table:
    """Find the delimiter and the header of a text, or of a stream of lines with their ends.

    ``headings`` counts the column names that the caller knows in a row. The delimiter is the one
    that shows most of them, else that whose first rows ``fit`` best, else the first.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARS))
    lines = iter(io.StringIO(text, newline=None) if isinstance(text, str) else text)
    start, chars = [], 0
    while chars < _START_CHARS and (line := next(lines, "")):
        start.append(line)
        chars += len(line)
    if start and (declared := _SEPARATOR_LINE.fullmatch(start[0])):  # as Excel writes it
        start[0], delimiters = "\n", declared[1]
    starts = {delimiter: _first_rows(start, delimiter) for delimiter in delimiters}
    headers = {delimiter: _header(rows, headings) for delimiter, rows in starts.items()}
    best = max(delimiters, key=lambda one: (headers[one][0], fit(starts[one])))
    after, header = headers[best][1]
    rows = _rows(itertools.chain(start, lines), best, name)
    below = itertools.dropwhile(lambda row: row[0] <= after, rows)
    return Table(name, best, header, starts[best], below)


def _first_rows(lines: list[str], delimiter: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for row in itertools.islice(_trimmed(_rows(lines, delimiter, "")), START_ROWS):
            rows.append(row)
    except CannotRunError:
        # Under the wrong delimiter sound quoting can seem broken. One long cell fits badly.
        rows.append((len(lines), ["".join(lines)]))
    return rows


def _header(rows: list[Row], headings: Callable[[list[str]], int]) -> tuple[int, Row]:
    """Return the first row with several known headings, else one with a single one, if any."""
    counted = [(headings(cells), (line, cells)) for line, cells in rows]
    # A lone word such as "subject" is a heading only if nothing but titles stands above it.
    titles = len(list(itertools.takewhile(lambda row: sum(map(bool, row[1])) == 1, rows)))
    several = (one for one in counted if one[0] > 1)
    single = (one for one in counted[: titles + 1] if one[0])
    return next(itertools.chain(several, single), (0, (0, [])))


def _trimmed(rows: Iterable[Row]) -> Iterator[Row]:
    for line, saved in rows:
        cells = [cell.strip(PADDING) for cell in saved]
        is_comment = cells[0].startswith("#") and (cells[0][1:2] == " " or not any(cells[1:]))
        if not is_comment:
            yield line, cells


def _rows(lines: Iterable[str], delimiter: str, name: str) -> Iterator[Row]:
    # The reader takes an open quote as closed at the end, so a mark there shows what it swallowed.
    marked = itertools.chain(lines, ["\n", _END])
    reader, line = csv.reader(marked, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise CannotRunError(f"{name}, line {line}: a quote is never closed")
            if "".join(cells).strip(PADDING):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise CannotRunError(f"{name}, line {line}: {error}; look for a stray quote") from error
