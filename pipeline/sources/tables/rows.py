"""Makes messages of a table's rows. Only a cell that is read as one of our fields is rewritten."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from pipeline.sources.skipped import Skipped
from pipeline.sources.tables.dates import DATE_FIELDS, DateColumns
from pipeline.sources.tables.own import as_written
from transforms.decode.advice import advice
from transforms.decode.envelopes import NO_RECORD, unwrap
from transforms.decode.matching import match
from transforms.decode.names import Mapped, field_named
from transforms.documents.html.encoding import as_utf8
from transforms.message import Message, Place, too_large
from transforms.record import BadRecordError

ABOVE_HEADER = Skipped("rows above a header")
REPEATED_HEADER = Skipped("repeated headers")
NO_RECORDS = "not a table of news: it has no column for a url, a title, a text or a page"

_TEXT_FIELDS = frozenset({"title", "text", "description", "site_name", "authors", "keywords"})
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?", re.I)
_LETTER = re.compile(r"[^\W\d]")
# Enough to advise on the columns by, unless they are large.
_TRIED_ROWS = 10


class Row(NamedTuple):
    place: Place
    values: dict[str, Any]


Rows = Iterator[Row | Message | Skipped]


def table_messages(
    table: Place, read: Callable[[], Rows], limit: int, mapped: Mapped
) -> Iterator[Message | Skipped]:
    """Yield a message for each row, or one refusal of a table that holds something else.

    ``read`` is called again if it takes a whole column to tell its days from its months.
    """
    rows, start = read(), []
    others: list[dict[str, Any]] = []
    for one in rows:
        start.append(one)
        if isinstance(one, Row):
            if _may_be_a_record(one.values, mapped):
                others = []
                break
            others.append(one.values)
        if len(others) == _TRIED_ROWS or len(start) > 10 * _TRIED_ROWS:
            break
    if others:
        fault = f"{NO_RECORDS}. {advice(others, mapped)}"
        yield Message(None, replace(table, onwards=True), fault=fault)
        return
    dates = DateColumns(lambda: (one.values for one in read() if isinstance(one, Row)), mapped)
    for one in itertools.chain(start, rows):
        if not isinstance(one, Row):
            yield one
        elif _is_total(one.values):
            yield Skipped("rows of totals")
        else:
            yield _message(one, dates, limit, mapped)


def _is_total(values: dict[str, Any]) -> bool:
    """It would be an article with the headline "Total"."""
    cells = iter(values.values())
    first = next(cells, None)
    is_named = isinstance(first, str) and _TOTAL.fullmatch(first)
    return bool(is_named) and not any(_LETTER.search(str(cell or "")) for cell in cells)


def _may_be_a_record(values: dict[str, Any], mapped: Mapped) -> bool:
    try:
        unwrap(values | _retyped(values, _fields_of(tuple(values), mapped)[0]), mapped)
    except BadRecordError as error:
        return not str(error).startswith(NO_RECORD)
    return True


def _message(row: Row, dates: DateColumns, limit: int, mapped: Mapped) -> Message:
    try:
        values = as_written(row.values)
    except ValueError as error:
        return Message(None, row.place, fault=f"the row is newsprep's, but cannot be read: {error}")
    fields, dated = _fields_of(tuple(values), mapped)
    new, hints = _retyped(values, fields), {}
    for name in dated:
        if date := dates.spelt_out(name, new.get(name, values[name])):
            new[name], hints[name] = date
    hint = None
    if new:
        read = [name for name, _ in match(values | new, mapped).found.values() if name in new]
        values = values | {name: new[name] for name in read}
        hint = next(filter(None, map(hints.get, read)), None)
    try:
        payload = msgspec.json.encode(values)
    except UnicodeEncodeError:
        fault = "the row has bytes that are not in the file's encoding: save the file as UTF-8"
        return Message(None, row.place, fault=fault)
    if len(payload) > limit:
        return Message(None, row.place, fault=too_large(len(payload), limit))
    return Message(payload, row.place, hint=hint or msgspec.UNSET)


def _retyped(values: dict[str, Any], fields: dict[str, str]) -> dict[str, Any]:
    """Undo what a table's types do to our fields: the id 17.0, the title 1984, text as bytes."""
    new: dict[str, Any] = {}
    for name, field in fields.items():
        if type(value := values[name]) is str:
            continue
        if type(value) is float and value.is_integer():
            value = new[name] = int(value)
        if type(value) in (int, float) and field in _TEXT_FIELDS:
            new[name] = str(value)
        elif type(value) is bytes and field != "pdf":
            new[name] = as_utf8(value).decode()
        elif type(value) is list and value and type(value[0]) is bytes:
            new[name] = [one and as_utf8(one).decode() for one in value]
    return new


@functools.lru_cache(maxsize=64)
def _fields_of(columns: tuple[str, ...], mapped: Mapped) -> tuple[dict[str, str], list[str]]:
    """Return our field for each column that may hold one, and the columns of dates."""
    fields = {column: field for column in columns if (field := field_named(column, mapped))}
    return fields, [column for column, field in fields.items() if field in DATE_FIELDS]
