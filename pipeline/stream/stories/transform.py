"""The search for copies as a Beam transform."""

from collections.abc import Iterator
from typing import Any

import apache_beam as beam
import msgspec
from apache_beam.metrics.metric import Metrics

from pipeline.output.batches import batch_records
from pipeline.stream.sizes import Encoded, too_large
from pipeline.stream.stories.finder import CopyFinder
from pipeline.stream.stories.reports import Report
from pipeline.stream.stories.window import Window
from transforms.record import Record
from transforms.runtime.counters import COUNTER_NAMESPACE

STAGE = "stories"


class ReportCopies(beam.PTransform):  # type: ignore[type-arg]
    """Turns articles' Records into ``pairs`` for a topic, and into ``failed`` Records.

    A pair is a copy's identifier and its report, within ``limit`` bytes. An article is stored
    before its bundle ends, and a bundle that is run again gives its reports again. No fault fails
    the bundle: an article that could not be checked comes out as a failure, to be replayed.
    """

    def __init__(self, window: Window, topic: str, limit: int) -> None:
        super().__init__()
        self._find = _FindCopies(window, topic, limit)

    def expand(self, articles: Any) -> Any:
        find = beam.ParDo(self._find).with_outputs("failed", main="pairs")
        return articles | "Batch" >> batch_records() | "Find" >> find


class _FindCopies(beam.DoFn):
    def __init__(self, window: Window, topic: str, limit: int) -> None:
        self._window, self._topic, self._limit = window, topic, limit

    def setup(self) -> None:
        self._finder = CopyFinder(self._window)

    def process(self, batch: list[Record]) -> Iterator[Any]:
        found = self._finder.find([record.article for record in batch])
        for record, reports in zip(batch, found, strict=True):
            cause = reports if isinstance(reports, str) else None
            for encoded in () if isinstance(reports, str) else map(_encode, reports):
                if encoded.size > self._limit:
                    cause = f"its report is {too_large(encoded, self._topic, self._limit)}"
                else:
                    _count("reported")
                    yield encoded
            _count("failed" if cause else "passed")
            if cause:
                yield beam.pvalue.TaggedOutput("failed", record.failed(STAGE, cause))

    def teardown(self) -> None:
        self._finder.close()


def _encode(report: Report) -> Encoded:
    return Encoded(report.identifier.encode(), msgspec.json.encode(report))


def _count(what: str) -> None:
    Metrics.counter(COUNTER_NAMESPACE, f"{STAGE}_{what}").inc()
