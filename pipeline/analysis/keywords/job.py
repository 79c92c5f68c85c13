"""The Beam job: stored articles in, each domain's keywords into a database."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import apache_beam as beam
from apache_beam.metrics.metric import Metrics

from pipeline.analysis.keywords.compute import Request, compute_domain
from pipeline.analysis.keywords.shares import Share, count_shares, shares_of
from pipeline.analysis.keywords.table import keyword_table
from pipeline.corpus import Part
from pipeline.runners.bounded import run_bounded
from pipeline.runners.flink.bounded_jobs import slots_for
from pipeline.runners.flink.options import Flink

_NAMESPACE = "newsprep_keywords"


class StoreKeywords(beam.PTransform):  # type: ignore[type-arg]
    """Takes lists of shares, adds their articles to those counted, and recomputes their domains.

    Only domains and periods cross the shuffle. Storing again is harmless.
    """

    def __init__(self, request: Request) -> None:
        super().__init__()
        self._request = request

    def expand(self, shares: Any) -> Any:
        periods = shares | beam.FlatMap(count_shares).with_output_types(tuple[str, str])
        return periods | beam.GroupByKey() | beam.ParDo(_Compute(self._request))


class _Compute(beam.DoFn):
    def __init__(self, request: Request) -> None:
        self._request = request

    def process(self, group: tuple[str, Iterable[str]]) -> None:
        domain, periods = group
        with keyword_table(self._request.database) as engine:
            done = compute_domain(engine, self._request, domain, set(periods))
        for name, count in done.items():
            Metrics.counter(_NAMESPACE, name).inc(count)


def store_keywords(
    parts: Sequence[Part], request: Request, workers: int = 1, flink: Flink | None = None
) -> Counter[str]:
    """Run the job, and return how many ``domains`` it met, and their ``articles`` and ``rows``."""
    shares = shares_of(parts, slots_for(flink) if flink else workers, request)
    # The direct runner has one process, so there one element holds them all and starts more.
    elements: list[list[Share]] = [[share] for share in shares] if flink else [shares]

    def build(pipeline: beam.Pipeline) -> None:
        pipeline | beam.Create(elements) | StoreKeywords(request)

    return run_bounded(build, flink)[_NAMESPACE]
