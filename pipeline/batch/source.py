"""Shards as a Beam source."""

from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.metrics.metric import Metrics

from pipeline.batch.progress import ProgressFile
from pipeline.batch.shards import Shard, unpack_shards
from pipeline.batch.summary import SKIPPED_NAMESPACE
from pipeline.sources.pieces import read_piece
from pipeline.sources.replay import FetchFromKafka
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, read_if_there
from transforms.decode.names import Mapped
from transforms.message import Message
from transforms.runtime.counters import COUNTER_NAMESPACE, count_hint


class ReadShards(beam.PTransform):  # type: ignore[type-arg]
    """Gives a Message for every record of some shards, and one for each stretch that is damaged.

    The shards are those that the file ``orders`` lists when the pipeline runs. Only they cross a
    fusion boundary, where the direct runner holds all in memory.
    """

    def __init__(
        self,
        orders: str,
        max_record_bytes: int,
        progress_folder: str | None = None,
        fetch: FetchFromKafka | None = None,
        mapped: Mapped = (),
    ) -> None:
        super().__init__()
        self._orders = orders
        self._read = _ReadShard(max_record_bytes, progress_folder, fetch, mapped)

    def expand(self, begin: Any) -> Any:
        shards = begin | beam.Impulse() | beam.FlatMap(_listed, self._orders)
        return shards | beam.Reshuffle() | beam.ParDo(self._read)


def _listed(_: bytes, orders: str) -> list[Shard]:
    with file_errors(f"read {orders}"):
        content = read_if_there(orders)
    if content is None:
        raise CannotRunError("the workers cannot see the output folder: -o must be shared")
    return unpack_shards(content)


class _ReadShard(beam.DoFn):
    def __init__(
        self, limit: int, progress_folder: str | None, fetch: FetchFromKafka | None, mapped: Mapped
    ) -> None:
        self._limit = limit
        self._mapped = mapped
        self._progress_folder = progress_folder
        self._fetch = fetch

    def process(self, shard: Shard) -> Iterator[Message]:
        progress = ProgressFile(self._progress_folder, shard.number)
        passed = size = records = 0

        def report(share: float) -> None:
            progress.report(passed + int(size * share), records)

        for piece, size, _ in shard.cuts:
            for found in read_piece(piece, self._limit, self._fetch, report, self._mapped):
                if isinstance(found, Message):
                    records += 1
                    if found.hint:
                        count_hint(found.hint)
                    yield found
                else:
                    Metrics.counter(SKIPPED_NAMESPACE, found.kind).inc()
            passed += size
        Metrics.counter(COUNTER_NAMESPACE, "read").inc(records)
