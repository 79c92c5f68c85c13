"""The stages as one Beam transform."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import apache_beam as beam
from apache_beam.metrics.metric import Metrics

from side_inputs.publishers.files import load_publishers
from transforms.message import as_message
from transforms.record import Record
from transforms.runtime.compiled.loader import is_compiled
from transforms.runtime.counters import COUNTER_NAMESPACE, UNCOMPILED_NAMESPACE
from transforms.settings import Settings
from transforms.stages import stages_for

# NER costs little more per byline at 64 than at any larger size.
BATCH_SIZE = 64
# A record counts once more towards its batch for each such size, which holds a batch near 8 MB.
_BYTES_PER_PLACE = 128 * 1024


class Results(NamedTuple):
    """Three PCollections of Record. Each input is in exactly one."""

    articles: Any
    discarded: Any
    failed: Any


class LoadPublishers(beam.PTransform):  # type: ignore[type-arg]
    """Gives a PCollection of one PublisherList: the bundled list and the user's files.

    The files are read when the graph is built, so a bad one stops the job before it starts.
    """

    def __init__(self, paths: Sequence[str] = ()) -> None:
        super().__init__()
        self._paths = tuple(paths)

    def expand(self, begin: Any) -> Any:
        return begin | beam.Create([load_publishers(self._paths)])


class Preprocess(beam.PTransform):  # type: ignore[type-arg]
    """Turns raw records (Message, mapping or JSON) into ``Results``, and loses none.

    ``publishers`` is the output of LoadPublishers, which becomes a side input, or a PublisherList,
    which travels by value. Streams need the second: on Flink, a side input fails every checkpoint.
    """

    def __init__(self, settings: Settings | None = None, publishers: Any = None) -> None:
        super().__init__()
        self._settings = settings or Settings()
        self._publishers = publishers

    def expand(self, messages: Any) -> Any:
        publishers = self._publishers or load_publishers()
        if isinstance(publishers, beam.pvalue.PCollection):
            publishers = beam.pvalue.AsSingleton(publishers)
        batches = messages | "Batch" >> BatchRecords()
        for stage in stages_for(self._settings, publishers):
            batches = batches | stage.name >> stage
        return batches | "Split" >> SplitByOutcome()


class BatchRecords(beam.PTransform):  # type: ignore[type-arg]
    """Turns raw records into the batches that stages take. No batch outlives its bundle."""

    def expand(self, messages: Any) -> Any:
        batch = beam.BatchElements(
            BATCH_SIZE, BATCH_SIZE, element_size_fn=_weight, record_metrics=False
        )
        return messages | beam.Map(_as_record) | batch


class SplitByOutcome(beam.PTransform):  # type: ignore[type-arg]
    """Turns batches into ``Results``, and counts each outcome."""

    def expand(self, batches: Any) -> Any:
        split = batches | beam.FlatMap(_tag).with_outputs(*Results._fields)
        return Results(*(split[outcome] for outcome in Results._fields))


def _as_record(raw: Any) -> Record:
    return Record(as_message(raw))


def _weight(record: Record) -> int:
    return 1 + len(record.message.payload or b"") // _BYTES_PER_PLACE


def _tag(batch: list[Record]) -> Iterator[Any]:
    if not is_compiled():
        Metrics.counter(UNCOMPILED_NAMESPACE, "records").inc(len(batch))
    for record in batch:
        Metrics.counter(COUNTER_NAMESPACE, record.outcome).inc()
        yield beam.pvalue.TaggedOutput(record.outcome, record)
