"""Writes articles to a file, in any of the formats."""

from typing import Any, BinaryIO, Literal, Protocol

import msgspec

from pipeline.output.columns import flat_row
from pipeline.output.dialects import Dialect, article_row
from transforms.record import Record

# Each is also its files' extension.
Format = Literal["jsonl", "parquet", "csv"]


class RowWriter(Protocol):
    """Writes the JSON values of articles."""

    def write(self, row: dict[str, Any]) -> None: ...

    def close(self) -> None: ...


class ArticleWriter:
    """Writes articles to one file, in memory that does not grow with their number."""

    def __init__(self, format: Format, file: BinaryIO, dialect: Dialect) -> None:
        self._format = format
        self._dialect = dialect
        self._rows = open_row_writer(format, file, dialect)

    def write(self, record: Record) -> None:
        self._rows.write(stored_row(record, self._format, self._dialect))

    def close(self) -> None:
        """Complete the content. The file stays open, for its owner to sync and close."""
        self._rows.close()


def open_writer(format: Format, file: BinaryIO, dialect: Dialect = "plain") -> ArticleWriter:
    """Start a file of articles. Closed at once, it is a valid file with no rows."""
    return ArticleWriter(format, file, dialect)


def stored_row(record: Record, format: Format, dialect: Dialect) -> dict[str, Any]:
    """Return what a format stores of an article. A table has no place for an envelope."""
    return article_row(record, dialect) if format == "jsonl" else flat_row(record, dialect)


def open_row_writer(format: Format, file: BinaryIO, dialect: Dialect) -> RowWriter:
    """Start a file of the values that ``stored_row`` gives."""
    if format == "parquet":
        from pipeline.output.parquet import ParquetRows

        return ParquetRows(file, dialect)
    if format == "csv":
        from pipeline.output.article_csv import CsvRows

        return CsvRows(file, dialect)
    return _JsonRows(file)


class _JsonRows:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, row: dict[str, Any]) -> None:
        self._file.write(msgspec.json.encode(row) + b"\n")

    def close(self) -> None:
        pass
