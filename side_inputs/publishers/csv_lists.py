"""Reads a publisher list as spreadsheets save it."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterator

from side_inputs.errors import CannotRunError
from side_inputs.publishers.entries import Entry, Field, columns_of, tidy

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*$', re.IGNORECASE)
_MAX_TITLE_ROWS = 50
_END = "\uffff"  # not a character, so no text has it
_SINGLE: tuple[Field, Field] = ("name", "country")

Row = tuple[int, list[str]]


def csv_entries(text: str, path: str) -> Iterator[Entry]:
    """Yield the rows below the header, which may stand under a title and use any delimiter."""
    declared = _SEPARATOR_LINE.match(text[:200].splitlines()[0] if text else "")
    for delimiter in declared[1] if declared else _DELIMITERS:
        rows = _rows(text, delimiter, path)
        # Under the wrong delimiter, sound quoting can seem broken.
        with contextlib.suppress(CannotRunError):
            for _, header in itertools.islice(rows, _MAX_TITLE_ROWS):
                columns = columns_of(header)
                if "domains" in columns and len(columns) > 1:
                    return _entries(rows, header, columns, path)
    raise CannotRunError(
        f"{path}: no header row found; a publisher list needs the columns name and domain,"
        " and may have country"
    )


def _rows(text: str, delimiter: str, path: str) -> Iterator[Row]:
    # The reader takes an open quote as closed at the end, so a mark there shows what it swallowed.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise CannotRunError(f"{path}, line {line}: a quote is never closed")
            if any(map(tidy, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise CannotRunError(f"{path}, line {line}: {error}; look for a stray quote") from error


def _entries(
    rows: Iterator[Row], header: list[str], columns: dict[Field, list[int]], path: str
) -> Iterator[Entry]:
    for line, cells in rows:
        place = f"{path}, line {line}"
        # Lists that were joined end to end repeat their header.
        if cells == header or _is_comment(cells):
            continue
        if any(map(tidy, cells[len(header) :])):
            raise CannotRunError(
                f"{place}: more cells than the header has; put quotes around a cell that holds"
                " the delimiter"
            )
        given = {
            field: [cells[at] for at in positions if at < len(cells) and tidy(cells[at])]
            for field, positions in columns.items()
        }
        if any(given.values()):
            name, country = (next(iter(given.get(one, ())), "") for one in _SINGLE)
            yield Entry(place, name, tuple(given["domains"]), country)


def _is_comment(cells: list[str]) -> bool:
    first = cells[0].lstrip()
    return first.startswith("# ") or (first.startswith("#") and not any(cells[1:]))
