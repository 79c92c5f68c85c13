"""Writes articles, discards, failures and reports of copies to their topics."""

from collections.abc import Iterator, Mapping
from typing import Any, Optional

import apache_beam as beam
from apache_beam.io.kafka import WriteToKafka
from apache_beam.metrics.metric import Metrics

from pipeline.output.dialects import Dialect
from pipeline.sources.kafka.connection import Kafka
from pipeline.stream.sizes import STAGE, encode_failure, encode_within
from pipeline.stream.stories.window import Window
from transforms.graph import Results
from transforms.record import Record
from transforms.runtime.counters import COUNTER_NAMESPACE

# The type from which Beam picks the coder that Java's side expects.
_PAIR = tuple[Optional[bytes], bytes]  # noqa: UP045
_KAFKA_DEFAULT_BATCH_BYTES = 16 * 2**10
_KAFKA_DEFAULT_BUFFER_BYTES = 32 * 2**20


class WriteResults(beam.PTransform):  # type: ignore[type-arg]
    """Writes each record of ``Results`` to one topic, keyed by its identifier.

    A bundle ends only when the broker has all of it. ``message_bytes`` holds each topic's size
    limit: an article or a discard over it becomes a failure. ``articles_sink`` replaces the
    articles' topic: it takes their Records, and gives back those that it failed. With a
    ``window``, copies are reported on the stories topic, wherever the articles go.
    """

    def __init__(
        self,
        kafka: Kafka,
        dialect: Dialect,
        message_bytes: Mapping[str, int],
        expansion_service: str,
        articles_sink: Any = None,
        window: Window | None = None,
    ) -> None:
        super().__init__()
        self._kafka = kafka
        self._dialect = dialect
        self._message_bytes = message_bytes
        self._expansion_service = expansion_service
        self._articles_sink = articles_sink
        self._window = window

    def expand(self, results: Any) -> Any:
        kafka = self._kafka
        articles, discarded, failed = Results(*results)
        if self._articles_sink is None:
            unwritten = self._write_fitting(articles, "articles", kafka.output_topic)
        else:
            unwritten = articles | "Write articles" >> self._articles_sink
        too_large = self._write_fitting(discarded, "discards", kafka.discarded_topic)
        unchecked = [self._report_copies(articles, self._window)] if self._window else []
        limit = self._message_bytes[kafka.failed_topic]
        pairs = (
            (failed, unwritten, too_large, *unchecked)
            | "All failures" >> beam.Flatten()
            | "Encode failures" >> beam.Map(_failure_pair, limit).with_output_types(_PAIR)
        )
        return pairs | "Write failures" >> self._writer(kafka.failed_topic)

    def _write_fitting(self, records: Any, label: str, topic: str) -> Any:
        """Write the records that fit the topic, and return the others as failures."""
        encode = beam.FlatMap(_pair_or_failure, self._dialect, topic, self._message_bytes[topic])
        split = records | f"Encode {label}" >> encode.with_outputs("failed", main="pairs")
        return self._write_pairs(split, label, topic)

    def _report_copies(self, articles: Any, window: Window) -> Any:
        """Write the reports, and return as failures the articles that could not be checked."""
        from pipeline.stream.stories.transform import ReportCopies  # slow to import

        topic = self._kafka.stories_topic
        assert topic
        split = articles | ReportCopies(window, topic, self._message_bytes[topic])
        return self._write_pairs(split, "reports", topic)

    def _write_pairs(self, split: Any, label: str, topic: str) -> Any:
        pairs = split.pairs | f"Type {label}" >> beam.Map(tuple).with_output_types(_PAIR)
        pairs | f"Write {label}" >> self._writer(topic)
        return split.failed

    def _writer(self, topic: str) -> Any:
        limit = self._message_bytes[topic]
        properties = self._kafka.properties
        defaults = {
            "acks": "all",
            "max.request.size": str(limit),
            "batch.size": str(min(limit, _KAFKA_DEFAULT_BATCH_BYTES)),
            "buffer.memory": str(max(limit, _KAFKA_DEFAULT_BUFFER_BYTES)),
        }
        config = defaults | properties | {"bootstrap.servers": self._kafka.broker}
        return WriteToKafka(config, topic, expansion_service=self._expansion_service)


def _pair_or_failure(record: Record, dialect: Dialect, topic: str, limit: int) -> Iterator[Any]:
    encoded = encode_within(record, dialect, topic, limit)
    if isinstance(encoded, Record):
        Metrics.counter(COUNTER_NAMESPACE, f"{STAGE}_failed").inc()
        yield beam.pvalue.TaggedOutput("failed", encoded)
    else:
        yield encoded


def _failure_pair(record: Record, limit: int) -> Any:
    return tuple(encode_failure(record, limit))
