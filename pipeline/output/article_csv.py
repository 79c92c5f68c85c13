"""Articles as CSV: lists are JSON, and a long body or ``extra`` runs on in further columns."""

import bisect
import codecs
import csv
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec
from msgspec import inspect

from pipeline.output.columns import PUBLISHED_AT, columns_of
from pipeline.output.dialects import Dialect
from pipeline.output.spreadsheet import SpreadsheetWriter, fitting, unguarded
from pipeline.output.versions.times import instant

FORMAT_VERSION = 1
# These run on in further columns. Eight cells take some 40,000 words: all but a book.
_RUN_ON = {name: [f"{name}{n}" for n in range(2, 9)] for name in ("articleBody", "extra")}
_CUT, _VERSION = "cutFields", "formatVersion"


class CsvRows:
    """Writes one row for each article. ``cutFields`` names what was too long even so."""

    def __init__(self, file: BinaryIO, dialect: Dialect) -> None:
        self._columns = columns_of(dialect)
        self._is_plain = dialect == "plain"
        more = [one for name in self._columns for one in _RUN_ON.get(name, ())]
        self._header = [*self._columns, *[PUBLISHED_AT] * self._is_plain, *more, _CUT, _VERSION]
        self._sheet = SpreadsheetWriter(file, self._header)

    def write(self, row: dict[str, Any]) -> None:
        cells: dict[str, Any] = {}
        cut = []
        for name in self._columns:
            names = [name, *_RUN_ON.get(name, ())]
            values, is_whole = _cells(row[name], len(names))
            cells.update(zip(names, values, strict=False))
            cut += [name] * (not is_whole)
        if self._is_plain and (moment := instant(row["datePublished"])):
            cells[PUBLISHED_AT] = moment.isoformat(timespec="seconds").replace("+00:00", "Z")
        cells |= {_CUT: " ".join(cut), _VERSION: FORMAT_VERSION}
        self._sheet.write(map(cells.get, self._header))

    def close(self) -> None:
        pass


def _cells(value: Any, count: int) -> tuple[list[Any], bool]:
    """Return what fits of a value in some cells, and whether that is all of it."""
    if isinstance(value, str):
        cells: list[str] = []
        while value and len(cells) < count:
            cells.append(fitting(value))
            value = value[len(cells[-1]) :]
        return cells, not value
    if not isinstance(value, list | tuple | dict):
        return [value], True
    cells, is_whole = _cells(_json(value, len(value)), count)
    if is_whole:
        return cells, True
    # Whole items are dropped, so that the cells are still JSON.
    too_many = bisect.bisect(
        range(len(value)), False, key=lambda n: not _cells(_json(value, n), count)[1]
    )
    return _cells(_json(value, too_many - 1), count)[0], False


def _json(items: Any, count: int) -> str:
    first = dict(list(items.items())[:count]) if isinstance(items, dict) else items[:count]
    return msgspec.json.encode(first).decode()


def csv_rows(file: BinaryIO) -> Iterator[dict[str, Any]]:
    """Yield a file's rows as JSON values. Raise ValueError if it is damaged or too new."""
    reader = csv.reader(codecs.iterdecode(file, "utf-8-sig"), strict=True)
    try:
        header = next(reader, [])
        if header and "identifier" not in header:
            raise ValueError("its first line is not newsprep's header, with commas")
        for cells in filter(any, reader):
            if len(cells) != len(header):
                raise ValueError(f"it has {len(cells)} cells, and the header {len(header)}")
            yield json_row(dict(zip(header, cells, strict=True)))
    except csv.Error as error:
        raise ValueError(str(error)) from error


def json_row(cells: dict[str, str]) -> dict[str, Any]:
    """Return the JSON value of one row, without its empty cells, or raise ValueError."""
    named = {name: unguarded(cell) for name, cell in cells.items()}
    if int(named.get(_VERSION) or FORMAT_VERSION) > FORMAT_VERSION:
        raise ValueError(f"it has format version {named[_VERSION]}: upgrade newsprep")
    for name, more in _RUN_ON.items():
        named[name] = "".join(named.get(one, "") for one in (name, *more))
    columns = columns_of(_dialect_of(list(cells)))
    return {name: _value(named[name], one.kind) for name, one in columns.items() if named.get(name)}


def own_columns(header: list[str]) -> set[str]:
    """Return the columns that newsprep wrote, which are none if the table is not its own."""
    if not {"identifier", _CUT, _VERSION}.issubset(header):
        return set()
    more = (name for names in _RUN_ON.values() for name in names)
    return {*columns_of(_dialect_of(header)), *more, PUBLISHED_AT, _CUT, _VERSION} & set(header)


def _dialect_of(header: list[str]) -> Dialect:
    if "calculateRating" in header:
        return "fandango-v1"
    return "fandango" if "calculatedRating" in header else "plain"


def _value(cell: str, kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.StrType):
        return cell
    return msgspec.json.decode(cell.lower() if isinstance(kind, inspect.BoolType) else cell)
