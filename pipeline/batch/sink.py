"""JSON Lines files as a Beam sink."""

import uuid
from pathlib import Path
from typing import Any, BinaryIO

import apache_beam as beam
from apache_beam.metrics.metric import Metrics
from msgspec.structs import replace

from pipeline.output.dialects import Dialect
from pipeline.output.rows import encode_row
from transforms.graph import Results
from transforms.record import Record

WRITTEN_NAMESPACE = "newsprep_written"
REJECTED_NAMESPACE = "newsprep_rejected"


class WriteFiles(beam.PTransform):  # type: ignore[type-arg]
    """Writes each bundle's ``Results`` to ``OUTCOME-*.part`` files in a folder.

    ``articles_sink`` takes the articles in place of the files, and gives back those it failed.
    """

    def __init__(
        self, folder: Path, dialect: Dialect, max_record_bytes: int, articles_sink: Any = None
    ) -> None:
        super().__init__()
        self._arguments = (folder, dialect, max_record_bytes)
        self._articles_sink = articles_sink

    def expand(self, results: Results) -> Any:
        streams = results._asdict()
        if self._articles_sink:
            rejected = streams.pop("articles") | self._articles_sink
            streams["rejected"] = rejected | beam.Map(_count_rejected)
        return {
            name: records | name >> beam.ParDo(_WriteRows(*self._arguments))
            for name, records in streams.items()
        }


def _count_rejected(record: Record) -> Record:
    Metrics.counter(REJECTED_NAMESPACE, "articles").inc()
    return record


class _WriteRows(beam.DoFn):
    def __init__(self, folder: Path, dialect: Dialect, max_record_bytes: int) -> None:
        self._folder = folder
        self._dialect = dialect
        self._limit = max_record_bytes

    def start_bundle(self) -> None:
        self._file: BinaryIO | None = None

    def process(self, record: Record) -> None:
        row = encode_row(record, self._dialect)
        if record.outcome == "failed" and len(row) > self._limit:
            # Such a line would itself be refused on replay, so its place stands for the payload.
            row = encode_row(replace(record, message=replace(record.message, payload=None)))
        if self._file is None:
            self._file = (self._folder / f"{record.outcome}-{uuid.uuid4().hex}.part").open("wb")
        self._file.write(row + b"\n")
        Metrics.counter(WRITTEN_NAMESPACE, record.outcome).inc()

    def finish_bundle(self) -> None:
        if self._file:
            self._file.close()
