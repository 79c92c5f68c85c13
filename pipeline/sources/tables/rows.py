"""Makes messages of a table's rows. Only a cell that is read as one of our fields is rewritten."""

import functools
import itertools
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
        yield _message(one, dates, limit, mapped) if isinstance(one, Row) else one


def _may_be_a_record(values: dict[str, Any], mapped: Mapped) -> bool:
    try:
        unwrap(values | _rewritten(values, mapped), mapped)
    except BadRecordError as error:
        return not str(error).startswith(NO_RECORD)
    return True


def _message(row: Row, dates: DateColumns, limit: int, mapped: Mapped) -> Message:
    try:
        values, hint = as_written(row.values), None
    except ValueError as error:
        return Message(None, row.place, fault=f"the row is newsprep's, but cannot be read: {error}")
    new, hints = _rewritten(values, mapped), {}
    for name, field in _fields_of(tuple(values), mapped):
        if field in DATE_FIELDS and (date := dates.spelt_out(name, new.get(name, values[name]))):
            new[name], hints[name] = date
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
    return Message(payload, row.place, hint=hint)


def _rewritten(values: dict[str, Any], mapped: Mapped) -> dict[str, Any]:
    """Undo what a table's types do to our fields: the id 17.0, the title 1984, text as bytes."""
    new: dict[str, Any] = {}
    for name, field in _fields_of(tuple(values), mapped):
        value = values[name]
        if type(value) is float and value.is_integer():
            value = new[name] = int(value)
        if type(value) in (int, float) and field in _TEXT_FIELDS:
            new[name] = str(value)
        elif type(value) is bytes and field != "pdf":
            new[name] = as_utf8(value, None).decode()
        elif type(value) is list and value and type(value[0]) is bytes:
            new[name] = [one and as_utf8(one, None).decode() for one in value]
    return new


@functools.lru_cache(maxsize=64)
def _fields_of(columns: tuple[str, ...], mapped: Mapped) -> list[tuple[str, str]]:
    named = ((column, field_named(column, mapped)) for column in columns)
    return [(column, field) for column, field in named if field]
