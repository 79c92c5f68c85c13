"""Reads the rows of an Excel workbook, from each sheet that holds records."""

import contextlib
import functools
import itertools
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any, BinaryIO

from msgspec.structs import replace
from openpyxl.utils.escape import unescape

from pipeline.sources.compression import READ_ERRORS
from pipeline.sources.skipped import Skipped
from pipeline.sources.tables.header import header_of
from pipeline.sources.tables.rows import (
    ABOVE_HEADER,
    NO_RECORDS,
    REPEATED_HEADER,
    Row,
    Rows,
    table_messages,
)
from pipeline.sources.tables.workbook import opened_workbook
from side_inputs.platform.tables import PADDING, START_ROWS
from transforms.decode.names import Mapped
from transforms.message import Message, Place

# openpyxl has no error of its own for a part that is missing or malformed.
_ERRORS = (
    *(*READ_ERRORS, zipfile.BadZipFile, SyntaxError, LookupError),
    *(ValueError, TypeError, AttributeError, ArithmeticError, RuntimeError),
)
# Excel's own limit. A file can claim any number, and each row before it would be counted.
_MAX_ROWS = 2**20
# The cells that a file leaves out take time all the same. This is a whole sheet of 64 columns.
_MAX_EMPTY_CELLS = 2**26
_EMPTY_CELLS_EACH = 100
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def excel_messages(
    place: Place, file: BinaryIO, limit: int, mapped: Mapped
) -> Iterator[Message | Skipped]:
    """Yield a message for each row. Sheets of notes are skipped, unless there is no other."""
    with contextlib.ExitStack() as stack:
        try:
            sheets = stack.enter_context(opened_workbook(file)).worksheets
        except _ERRORS as error:
            fault = f"the workbook is damaged: {error.__cause__ or error}"
            yield Message(None, replace(place, onwards=True), fault=fault)
            return
        refusals, has_records = [], False
        for sheet in sheets:
            if sheet.sheet_state != "visible":
                yield Skipped(f"hidden sheet {sheet.title!r}")
                continue
            table = replace(place, sheet=sheet.title)
            rows = functools.partial(_rows, table, sheet, mapped)
            for found in table_messages(table, rows, limit, mapped):
                if isinstance(found, Message) and (found.fault or "").startswith(NO_RECORDS):
                    refusals.append(found)
                else:
                    has_records = has_records or isinstance(found, Message)
                    yield found
    for one in refusals:
        yield Skipped(f"sheet {one.place.sheet!r}, without records") if has_records else one


def _rows(table: Place, sheet: Any, mapped: Mapped) -> Rows:
    rows = _cells(table, sheet)
    start = list(itertools.islice(rows, START_ROWS))
    texts = [(one[0], list(map(_text, one[1]))) for one in start if not isinstance(one, Message)]
    header = header_of(texts, mapped)
    width = len(header.names)
    for one in itertools.chain(start, rows):
        if isinstance(one, Message):
            yield one
        elif one[0] < header.after:
            yield ABOVE_HEADER
        elif one[0] > header.after:
            cells = one[1] + [None] * (width - len(one[1]))
            row = Row(replace(table, row=one[0]), header.named(cells))
            yield REPEATED_HEADER if header.is_repeated_in(cells) else row


def _cells(table: Place, sheet: Any) -> Iterator[tuple[int, list[Any]] | Message]:
    """Yield the rows that are not empty, each with its number."""
    number, room = 0, _MAX_EMPTY_CELLS
    sheet.reset_dimensions()  # some programs state too few rows, and the rest would be left out
    try:
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > _MAX_ROWS:
                raise ValueError(f"it has over {_MAX_ROWS:,} rows")
            cells = [None if cell.value is None else _value(cell) for cell in row]
            filled = len(cells) - cells.count(None)
            if (room := room + _EMPTY_CELLS_EACH * filled - len(cells)) < 0:
                raise ValueError("it is nearly all empty cells")
            if filled and any(map(_text, cells)):
                yield number, cells
    except _ERRORS as error:
        fault = f"the rest of the sheet cannot be read: {error}"
        yield Message(None, replace(table, row=number + 1, onwards=True), fault=fault)


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        # Excel writes a carriage return as _x000D_, and some programs an emoji as two such.
        text = unescape(value)
        return (
            text
            if text is value
            else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )
    if isinstance(value, datetime):
        return _date(value, _LITERALS.sub("", cell.number_format).lower())
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return f"{value:0{len(cell.number_format)}}"  # shown as 007
    return value


def _date(moment: datetime, shown: str) -> str:
    """To Excel every day has a time. It counts only if it is shown, or is not midnight."""
    if "h" in shown or moment.time() != time():
        return moment.isoformat()
    is_month = moment.day == 1 and "y" in shown and "d" not in shown
    return moment.date().isoformat()[: 7 if is_month else None]


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip(PADDING)
