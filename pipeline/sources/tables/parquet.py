"""Reads the rows of a Parquet file, a few at a time, however large its row groups are."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow as arrow
from msgspec.structs import replace
from pyarrow import parquet

from pipeline.sources.skipped import Skipped
from pipeline.sources.tables.arrow_values import json_values
from pipeline.sources.tables.header import distinct
from pipeline.sources.tables.rows import Row, Rows, table_messages
from transforms.decode.names import Mapped
from transforms.message import Message, Place

ERRORS = (arrow.ArrowException, OSError, UnicodeDecodeError)
# Without a buffer, pyarrow reads a row group's whole column at once.
_BUFFER_BYTES = 2**16
_ROWS_AT_ONCE = 64


def parquet_messages(
    place: Place, file: BinaryIO, limit: int, mapped: Mapped
) -> Iterator[Message | Skipped]:
    """Yield a message for each row, and one with a fault for each row group that is damaged."""
    return table_messages(place, lambda: _rows(place, file), limit, mapped)


def opened(file: BinaryIO) -> Any:
    return parquet.ParquetFile(
        file,
        buffer_size=_BUFFER_BYTES,
        pre_buffer=False,
        page_checksum_verification=True,
        coerce_int96_timestamp_unit="us",  # Spark's. In nanoseconds, the year 9999 wraps around
    )


def _rows(table: Place, file: BinaryIO) -> Rows:
    try:
        reader = opened(file)
        names = distinct(reader.schema_arrow.names)
        groups = map(reader.metadata.row_group, range(reader.num_row_groups))
        if sum(group.num_rows for group in groups) < reader.metadata.num_rows:
            raise OSError("it has fewer rows than it states")
    except ERRORS as error:
        fault = f"the Parquet file is cut off or damaged: {error}"
        yield Message(None, replace(table, onwards=True), fault=fault)
        return
    last = 0
    for group in range(reader.num_row_groups):
        done, last = last, last + reader.metadata.row_group(group).num_rows
        try:
            for batch in reader.iter_batches(_ROWS_AT_ONCE, [group], use_threads=False):
                for cells in _cells(batch):
                    place = replace(table, row=(done := done + 1))
                    if cells is None:
                        yield Message(None, place, fault="the row has text that is not UTF-8")
                    else:
                        yield Row(place, dict(zip(names, cells, strict=True)))
            if done < last:
                raise OSError("they are missing")
        except ERRORS as error:
            fault = f"the Parquet file is damaged in rows {done + 1:,} to {last:,}: {error}"
            yield Message(
                None, replace(table, row=done + 1, onwards=True, end=last + 1), None, fault
            )


def _cells(batch: Any) -> list[tuple[Any, ...] | None]:
    try:
        return list(zip(*map(json_values, batch.columns), strict=True))
    except UnicodeDecodeError:
        if len(batch) == 1:
            return [None]
        return [cells for row in range(len(batch)) for cells in _cells(batch.slice(row, 1))]
