"""Finds a table's header among titles and notes, by the names of a record's fields."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from side_inputs.platform.tables import PADDING, Row
from transforms.decode import shapes
from transforms.decode.fields import encodable
from transforms.decode.names import Mapped, field_named

# A record needs one of these.
_CONTENT = frozenset({"url", "title", "text", "html", "pdf"})
# A survey's question can head a column. A paragraph does not.
_MAX_NAME_CHARS = 300
MAX_COLUMNS = 2**14  # as in Excel
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b")


class Header(NamedTuple):
    """The rows up to number ``after`` are not data. ``known`` counts the fields that we read."""

    after: int
    names: list[str]
    known: int = 0

    def named(self, cells: Sequence[object]) -> dict[str, object]:
        """Return a row by its columns' names. One with no name counts only if it is filled."""
        values: dict[str, object] = dict(zip(self.names, cells, strict=False))
        if "" in values or len(cells) > len(self.names):
            values = {}
            for number, cell in enumerate(cells, 1):
                name = self.names[number - 1] if number <= len(self.names) else ""
                if name or cell not in ("", None):
                    values[name or f"column {number}"] = cell
        return values

    def is_repeated_in(self, cells: Sequence[object]) -> bool:
        """Tables that were joined end to end have their header again."""
        pairs = zip(self.names, cells, strict=False)
        is_same = all(name == str(cell or "").strip(PADDING + '"') for name, cell in pairs)
        return is_same and self.known > 0 and len(cells) >= len(self.names)


def header_of(start: Sequence[Row], mapped: Mapped) -> Header:
    """Tell the header from a table's first rows, trimmed."""
    start = [(line, cells[: MAX_COLUMNS + 1]) for line, cells in start]
    if not start:
        return Header(0, [])
    widths = Counter(_filled(cells) for _, cells in start)
    usual = max(widths, key=lambda width: widths[width] * width)
    worded = [row for row in start if not _is_data(row[1])]
    # "Title, My export" above the table is narrower than the header, or names fewer fields.
    headers = [(_known(cells, mapped), line, cells) for line, cells in worded]
    headers = [one for one in headers if one[0] > 1 or _filled(one[2]) >= usual - 1]
    first_wide = next(line for line, cells in start if _filled(cells) >= usual)
    headers = [one for one in headers if one[0] > 1 or one[1] <= first_wide]
    if headers:
        known, line, cells = max(headers, key=lambda one: (one[0], _filled(one[2])))
        return Header(line, distinct(cells), known)
    return _without_header([row for row in start if row[0] >= first_wide])


def distinct(names: Sequence[str]) -> list[str]:
    """Number a name that comes again, as pandas does, so that no column hides another."""
    taken, counts, result = set(names), Counter[str](), []
    for name in names:
        new = name
        while name and counts[name] and new in taken:
            new = f"{name}.{counts[name]}"
            counts[name] += new in taken
        counts[name] += 1
        taken.add(new)
        result.append(encodable(new))
    return result


def _without_header(rows: Sequence[Row]) -> Header:
    """A list of URLs often has none."""
    names = [""] * max(len(cells) for _, cells in rows)
    for column in range(len(names)):
        cells = [cells[column] for _, cells in rows if cells[column : column + 1]]
        if sum(map(_is_address, cells)) > len(rows) / 2:
            names[column] = "url"
            break
    return Header(rows[0][0] - 1, names)


def _known(cells: list[str], mapped: Mapped) -> int:
    fields = {field_named(cell, mapped) for cell in cells} - {None}
    return len(fields) if fields & _CONTENT else 0


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _is_data(cells: list[str]) -> bool:
    longest = max(map(len, cells))
    dates = sum(bool(_DATE.match(cell)) for cell in cells)
    # Counts by day have a date above each column, but then several.
    return longest > _MAX_NAME_CHARS or dates == 1 or any(map(_is_address, cells))


def _is_address(cell: str) -> bool:
    return bool(shapes.address(cell)) and " " not in cell
