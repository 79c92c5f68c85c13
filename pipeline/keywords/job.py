"""The Beam job: stored articles in, each domain's keywords into a database."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import apache_beam as beam
import msgspec
from apache_beam.metrics.metric import Metrics

from pipeline.flink.bounded_jobs import slots_for
from pipeline.flink.options import Flink
from pipeline.keywords.counts import DomainCounts, Period
from pipeline.keywords.shares import Share, count_shares, shares_of
from pipeline.keywords.table import keyword_table, replace_keywords
from pipeline.runners import run_bounded

_NAMESPACE = "newsprep_keywords"


class StoreKeywords(beam.PTransform):  # type: ignore[type-arg]
    """Takes lists of shares, and replaces the rows of the domains and periods in them.

    Only counts cross the shuffle, a set for each share and domain. Storing again is harmless.
    """

    def __init__(self, database: str, threshold: float) -> None:
        super().__init__()
        self._arguments = (database, threshold)

    def expand(self, shares: Any) -> Any:
        counts = shares | beam.FlatMap(count_shares).with_output_types(tuple[str, bytes])
        return counts | beam.GroupByKey() | beam.ParDo(_Store(*self._arguments))


class _Store(beam.DoFn):
    def __init__(self, database: str, threshold: float) -> None:
        self._database = database
        self._threshold = threshold

    def process(self, group: tuple[str, Iterable[bytes]]) -> None:
        domain, counts = group[0], DomainCounts()
        for packed in group[1]:
            counts.merge(msgspec.msgpack.decode(packed, type=DomainCounts))
        with keyword_table(self._database) as engine:
            keywords = counts.keywords(domain, self._threshold)
            rows = replace_keywords(engine, domain, counts.mentions, keywords)
        for name, count in (("articles", counts.articles), ("domains", 1), ("rows", rows)):
            Metrics.counter(_NAMESPACE, name).inc(count)


def store_keywords(
    files: Sequence[str],
    database: str,
    threshold: float,
    by: Period = "month",
    workers: int = 1,
    flink: Flink | None = None,
) -> Counter[str]:
    """Run the job, and return the numbers of ``articles``, ``domains`` and ``rows``."""
    shares = shares_of(files, slots_for(flink) if flink else workers, by)
    # The direct runner has one process, so there one element holds them all and starts more.
    elements: list[list[Share]] = [[share] for share in shares] if flink else [shares]

    def build(pipeline: beam.Pipeline) -> None:
        pipeline | beam.Create(elements) | StoreKeywords(database, threshold)

    return run_bounded(build, flink)[_NAMESPACE]
