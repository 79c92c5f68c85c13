"""Shards as a Beam source."""

from collections.abc import Iterator, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.metrics.metric import Metrics

from pipeline.batch.progress import ProgressFile
from pipeline.batch.shards import Shard
from pipeline.batch.summary import SKIPPED_NAMESPACE
from pipeline.sources.pieces import read_piece
from pipeline.sources.replay import FetchFromKafka
from transforms.counters import COUNTER_NAMESPACE
from transforms.message import Message


class ReadShards(beam.PTransform):  # type: ignore[type-arg]
    """Gives a Message for every record of the shards, and one for each stretch that is damaged.

    Only the small shards cross a fusion boundary, where the direct runner holds all in memory.
    """

    def __init__(
        self,
        shards: Sequence[Shard],
        max_record_bytes: int,
        progress_folder: str | None = None,
        fetch: FetchFromKafka | None = None,
    ) -> None:
        super().__init__()
        self._shards = shards
        self._read = _ReadShard(max_record_bytes, progress_folder, fetch)

    def expand(self, begin: Any) -> Any:
        return begin | beam.Create(self._shards) | beam.ParDo(self._read)


class _ReadShard(beam.DoFn):
    def __init__(
        self, limit: int, progress_folder: str | None, fetch: FetchFromKafka | None
    ) -> None:
        self._limit = limit
        self._progress_folder = progress_folder
        self._fetch = fetch

    def process(self, shard: Shard) -> Iterator[Message]:
        progress = ProgressFile(self._progress_folder, shard.number)
        passed = size = records = 0

        def report(share: float) -> None:
            progress.report(passed + int(size * share), records)

        for piece, size, _ in shard.cuts:
            for found in read_piece(piece, self._limit, self._fetch, report):
                if isinstance(found, Message):
                    records += 1
                    yield found
                else:
                    Metrics.counter(SKIPPED_NAMESPACE, found.kind).inc()
            passed += size
        Metrics.counter(COUNTER_NAMESPACE, "read").inc(records)
