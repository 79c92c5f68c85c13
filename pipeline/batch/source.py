"""Files as a Beam source."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.metrics.metric import Metrics

from pipeline.batch.progress import ProgressFile
from pipeline.batch.shards import Shard
from pipeline.sources.inputs import read_input
from pipeline.sources.replay import FetchFromKafka
from transforms.message import Message
from transforms.stage import COUNTER_NAMESPACE

SKIPPED_NAMESPACE = "newsprep_skipped"


class ReadFiles(beam.PTransform):  # type: ignore[type-arg]
    """Gives a Message for every record of the shards, and counts them as ``read``.

    Only the small shards cross a fusion boundary, where the direct runner holds all in memory.
    """

    def __init__(
        self,
        shards: Sequence[Shard],
        max_record_bytes: int,
        progress_folder: Path,
        fetch: FetchFromKafka | None = None,
    ) -> None:
        super().__init__()
        self._shards = shards
        self._read = _ReadShard(max_record_bytes, progress_folder, fetch)

    def expand(self, begin: Any) -> Any:
        return begin | beam.Create(self._shards) | beam.ParDo(self._read)


class _ReadShard(beam.DoFn):
    def __init__(self, limit: int, progress_folder: Path, fetch: FetchFromKafka | None) -> None:
        self._limit = limit
        self._progress_folder = progress_folder
        self._fetch = fetch

    def process(self, shard: Shard) -> Iterator[Message]:
        progress = ProgressFile(self._progress_folder, shard.number)
        finished_bytes = records = 0

        def report(position: int) -> None:
            progress.report(finished_bytes + position, records)

        for part in shard.parts:
            for index, found in enumerate(read_input(part.path, self._limit, self._fetch, report)):
                # Runs of 16, since a WARC's requests and responses alternate.
                if index // 16 % part.stripes != part.stripe:
                    continue
                if isinstance(found, Message):
                    records += 1
                    yield found
                else:
                    Metrics.counter(SKIPPED_NAMESPACE, found.kind).inc()
            finished_bytes += part.size
        Metrics.counter(COUNTER_NAMESPACE, "read").inc(records)
