"""Makes messages of what a Python caller has: a data frame, files, or any iterable of records."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from pipeline.sources.inputs import messages_in
from pipeline.sources.tables.header import distinct
from pipeline.sources.tables.rows import Row, table_messages
from transforms.chain import message_of
from transforms.decode.names import field_named
from transforms.documents.html.encoding import as_utf8
from transforms.message import Message, Place, as_message
from transforms.settings import Settings

_ROWS_AT_ONCE = 256
Cells = Callable[[], Iterable[Iterable[Any]]]


def is_pandas(records: Any) -> bool:
    return all(hasattr(type(records), name) for name in ("itertuples", "reset_index"))


def messages_of(records: Any, settings: Settings) -> Iterator[Message]:
    """Yield one message for each row or item, in order."""
    if isinstance(records, Mapping | bytes) or (isinstance(records, str) and "<" in records):
        raise TypeError("process takes several records: put this one in a list, or use extract")
    if isinstance(records, str | os.PathLike):
        return messages_in([os.fspath(records)], settings.max_record_bytes, settings.fields)
    if table := _table(records):
        return _of_table(*table, settings)
    return (_of_item(item, settings) for item in records)


def _table(frame: Any) -> tuple[list[Any], Cells] | None:
    """Return a frame's columns, and what reads its rows. No library of frames is imported."""
    if is_pandas(frame):
        named = [name for name in frame.index.names if name and name not in frame.columns]
        frame = frame.reset_index(named) if named else frame
        return list(frame.columns), lambda: frame.itertuples(index=False, name=None)
    if hasattr(type(frame), "collect_schema"):  # polars, lazy or not
        frame = frame.lazy().collect()
        return frame.columns, frame.iter_rows
    if hasattr(type(frame), "to_batches"):  # pyarrow
        return frame.column_names, lambda: (
            row.values()
            for batch in frame.to_batches(_ROWS_AT_ONCE)
            for row in batch.to_pylist(maps_as_pydicts="lossy")
        )
    return None


def _of_table(columns: list[Any], cells: Cells, settings: Settings) -> Iterator[Message]:
    names = distinct(list(map(str, columns)))

    def rows() -> Iterator[Row]:
        for number, row in enumerate(cells()):
            yield Row(Place(row=number), dict(zip(names, map(_json_value, row), strict=True)))

    for one in table_messages(Place(), rows, settings.max_record_bytes, settings.fields):
        if isinstance(one, Message) and one.place.onwards:
            raise ValueError(in_python(str(one.fault)))
        if isinstance(one, Message):
            yield one


def in_python(advice: str) -> str:
    return f"{advice}. In Python, --field text=story is field={{'text': 'story'}}"


def _of_item(item: Any, settings: Settings) -> Message:
    if isinstance(item, str | bytes | Message):
        return message_of(item)
    for method in ("_asdict", "to_dict"):  # a named tuple, or a row of pandas
        item = getattr(item, method)() if hasattr(item, method) else item
    try:
        fields = _json_value(dict(item) if isinstance(item, Mapping) else item)
    except (TypeError, RecursionError) as error:
        return Message(None, fault=f"not a JSON record: {error}")
    if not isinstance(fields, dict):
        return Message(None, fault=f"a record must be a mapping, not {type(item).__name__}")
    for name, value in fields.items():
        if isinstance(value, bytes) and field_named(name, settings.fields) not in (None, "pdf"):
            fields[name] = as_utf8(value, None).decode()
    try:
        return Message(msgspec.json.encode(fields))
    except UnicodeEncodeError:
        return as_message(fields)


def _json_value(value: Any) -> Any:
    if isinstance(value, str):
        return str(value)
    plain = msgspec.to_builtins(value, builtin_types=[bytes], str_keys=True, enc_hook=_of_a_library)
    return None if plain != plain else plain  # NaN is how frames say that a value is missing


def _of_a_library(value: Any) -> Any:
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if type(value).__name__ == "datetime64":  # as a Python value, it may be a bare number
        return None if str(value) == "NaT" else str(value)
    for method in ("isoformat", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    return str(value)
