"""Runs a bounded pipeline to its end: in this process, or on a Flink cluster."""

import contextlib
import copy
import functools
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.runners.runner import PipelineResult
from apache_beam.transforms.environments import EmbeddedPythonEnvironment

from pipeline.runners.flink.bounded_jobs import slots_for
from pipeline.runners.flink.job import FlinkJob
from pipeline.runners.flink.options import Flink, bounded_arguments
from pipeline.runners.flink.savepoints import JOB_PREFIX
from pipeline.runners.flink.server import job_server
from pipeline.runners.tuning import remember_signatures
from side_inputs.platform.errors import CannotRunError

# By namespace and then name. Missing ones read as 0.
Counters = dict[str, Counter[str]]
Build = Callable[[beam.Pipeline], None]
# It raises CannotRunError if the job cannot start or does not finish.
Run = Callable[[Build], Counters]

_POLL_SECONDS = 0.25


class _Options(PipelineOptions):
    """Beam asks for a view at each check of a type, and builds an argument parser for each.

    Views share their values with the options, so one of each kind serves, in a third less time.
    """

    view_as = functools.lru_cache(maxsize=32)(PipelineOptions.view_as)  # type: ignore[assignment]


def run_bounded(build: Build, flink: Flink | None = None) -> Counters:
    """Run one pipeline, on the cluster if one is named."""
    if not (flink and flink.master):
        return run_here(build)
    with cluster_runner(flink, slots_for(flink), "batch") as run:
        return run(build)


def run_here(build: Build) -> Counters:
    return built_here(build)()


def built_here(build: Build) -> Callable[[], Counters]:
    """Build a pipeline, which is slow, and return what runs it as often as wanted."""
    remember_signatures()
    options = _Options([])
    # DirectRunner would first try to download Prism. This is the engine that it falls back to.
    pipeline = beam.Pipeline(FnApiRunner(), options)
    build(pipeline)
    graph = pipeline.to_runner_api(default_environment=EmbeddedPythonEnvironment.default())

    def run() -> Counters:
        try:
            return _counters(FnApiRunner().run_via_runner_api(copy.deepcopy(graph), options))
        except (CannotRunError, RuntimeError) as error:  # Beam turns an OSError into the second
            cause = str(error).partition(" [while running")[0]
            raise CannotRunError(f"the run stopped: {cause}") from error

    return run


@contextlib.contextmanager
def cluster_runner(flink: Flink, slots: int, title: str) -> Iterator[Run]:
    """Yield what runs pipelines on the cluster, one by one. An interrupted job is cancelled.

    A job starts again after the death of a worker or a task manager. An error that its own code
    raises ends it, as it does on the direct runner.
    """
    with job_server(flink) as server:
        arguments = bounded_arguments(slots, server.rest.most_slots_of_a_task_manager())

        def run(build: Build) -> Counters:
            job = FlinkJob(server, f"{JOB_PREFIX} {title}", is_bounded=True)
            try:
                job.submit(arguments, build)
                while not job.is_done():
                    time.sleep(_POLL_SECONDS)
            finally:
                job.cancel()
            return _counters(job.result)

        yield run


def _counters(result: PipelineResult) -> Counters:
    counters: Counters = defaultdict(Counter)
    for one in result.metrics().query()["counters"]:
        counters[one.key.metric.namespace][one.key.metric.name] += one.result
    return counters
