"""Runs a bounded pipeline to its end: in this process, or on a Flink cluster."""

from collections import Counter, defaultdict
from collections.abc import Callable

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.runners.runner import PipelineResult

from pipeline.flink.options import Flink
from side_inputs.errors import CannotRunError

Counters = dict[str, Counter[str]]
Build = Callable[[beam.Pipeline], None]


def run_bounded(build: Build, flink: Flink | None = None) -> Counters:
    """Return the pipeline's counters, by namespace and then name. Missing ones read as 0.

    Raise CannotRunError if the job cannot start or does not finish.
    """
    if flink and flink.master:
        from pipeline.flink.bounded import run_on_cluster

        with run_on_cluster(flink, build) as result:
            return _counters(result)
    # DirectRunner would first try to download Prism. This is the engine that it falls back to.
    pipeline = beam.Pipeline(FnApiRunner(), PipelineOptions([]))
    build(pipeline)
    try:
        return _counters(pipeline.run())
    except (CannotRunError, RuntimeError) as error:  # Beam turns an OSError into the second
        cause = str(error).partition(" [while running")[0]
        raise CannotRunError(f"the run stopped: {cause}") from error


def _counters(result: PipelineResult) -> Counters:
    counters: Counters = defaultdict(Counter)
    for one in result.metrics().query()["counters"]:
        counters[one.key.metric.namespace][one.key.metric.name] += one.result
    return counters
