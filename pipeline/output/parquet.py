"""Articles as Parquet, with one schema for each dialect."""

import functools
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec
import pyarrow as arrow
from msgspec import inspect
from pyarrow import parquet

from pipeline.output.columns import PUBLISHED_AT, column_of, columns_of, is_any_json
from pipeline.output.dialects import Dialect
from pipeline.output.versions.times import instant

FORMAT_VERSION = 1
_VERSION_KEY = b"newsprep.format_version"
# A row group is held in memory until it is written, and readers take one at a time.
ROW_GROUP_BYTES = 8 * 1024 * 1024
# Rows turn into Arrow's arrays in lots of this many, since Python's objects are much larger.
_ROWS_AT_ONCE = 64
_AS_JSON = [name for name, one in columns_of("plain").items() if is_any_json(one.kind)]
_SCALARS = {
    inspect.StrType: arrow.string(),
    inspect.BoolType: arrow.bool_(),
    inspect.IntType: arrow.int64(),
    inspect.FloatType: arrow.float64(),
}


@functools.cache
def schema_of(dialect: Dialect) -> arrow.Schema:
    fields = [(name, _arrow_type(one.kind)) for name, one in columns_of(dialect).items()]
    if dialect == "plain":
        fields.append((PUBLISHED_AT, arrow.timestamp("us", "UTC")))
    return arrow.schema(fields, {_VERSION_KEY: str(FORMAT_VERSION), b"newsprep.dialect": dialect})


def _arrow_type(kind: inspect.Type) -> arrow.DataType:
    match kind:
        case inspect.VarTupleType():
            return arrow.list_(arrow.field("element", _arrow_type(kind.item_type)))
        case _ if is_any_json(kind):
            return arrow.string()  # as JSON, so that every file has the same schema
        case inspect.DictType():
            return arrow.map_(_arrow_type(kind.key_type), _arrow_type(kind.value_type))
        case inspect.StructType():
            return arrow.struct(
                [(one.encode_name, _arrow_type(column_of(one).kind)) for one in kind.fields]
            )
    return _SCALARS[type(kind)]


def record_batch(rows: list[dict[str, Any]], dialect: Dialect) -> arrow.RecordBatch:
    """Return the JSON values of articles as Arrow's columns."""
    if dialect == "plain":
        rows = [
            row
            | {name: msgspec.json.encode(row[name]).decode() for name in _AS_JSON}
            | {PUBLISHED_AT: instant(row["datePublished"])}
            for row in rows
        ]
    return arrow.RecordBatch.from_pylist(rows, schema_of(dialect))


def json_rows(batch: arrow.RecordBatch) -> Iterator[dict[str, Any]]:
    """Yield the JSON values that ``record_batch`` was given."""
    for row in batch.to_pylist(maps_as_pydicts="strict"):
        row.pop(PUBLISHED_AT, None)
        texts = (name for name in _AS_JSON if isinstance(row.get(name), str))
        yield row | {name: msgspec.json.decode(row[name]) for name in texts}


class ParquetRows:
    """Writes rows in groups of about ``ROW_GROUP_BYTES``."""

    def __init__(self, file: BinaryIO, dialect: Dialect) -> None:
        self._dialect = dialect
        self._rows: list[dict[str, Any]] = []
        self._group: list[arrow.RecordBatch] = []
        self._group_bytes = 0
        # The footer waits in memory too. A minimum and maximum of long text would fill it.
        sought = [
            key for key, one in columns_of("plain").items() if one.is_filtered_by or one.is_date
        ]
        self._writer = parquet.ParquetWriter(
            file, schema_of(dialect), compression="zstd", write_statistics=[*sought, PUBLISHED_AT]
        )

    def write(self, row: dict[str, Any]) -> None:
        self._rows.append(row)
        if len(self._rows) >= _ROWS_AT_ONCE:
            self._convert()
            if self._group_bytes >= ROW_GROUP_BYTES:
                self._write_group()

    def close(self) -> None:
        self._convert()
        self._write_group()
        self._writer.close()

    def _convert(self) -> None:
        if self._rows:
            self._group.append(record_batch(self._rows, self._dialect))
            self._group_bytes += self._group[-1].nbytes
            self._rows = []

    def _write_group(self) -> None:
        group, self._group, self._group_bytes = self._group, [], 0
        if group:
            self._writer.write_table(arrow.Table.from_batches(group))


def parquet_rows(file: BinaryIO) -> Iterator[dict[str, Any]]:
    """Yield a file's rows as JSON values. Raise ValueError if it is damaged or too new."""
    try:
        reader = parquet.ParquetFile(file, pre_buffer=False)
        version = int((reader.schema_arrow.metadata or {}).get(_VERSION_KEY, FORMAT_VERSION))
        if version > FORMAT_VERSION:
            raise ValueError(f"it has format version {version}: upgrade newsprep")
        for group in range(reader.num_row_groups):
            for batch in reader.iter_batches(_ROWS_AT_ONCE, [group], use_threads=False):
                yield from json_rows(batch)
    except arrow.ArrowException as error:
        raise ValueError(str(error)) from error
