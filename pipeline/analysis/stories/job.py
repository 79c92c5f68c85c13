"""The Beam job: stored articles in, stories out, by way of a work folder."""

from collections.abc import Iterable
from typing import Any

import apache_beam as beam

from pipeline.analysis.stories.steps import STARTED, STEPS, Job, Step, Task, do_tasks
from pipeline.runners.bounded import run_bounded
from pipeline.runners.flink.options import Flink


class FindStories(beam.PTransform):  # type: ignore[type-arg]
    """Leaves the stories of the job's parts in its work folder, for ``found_stories`` to read.

    Only tasks and their small results cross a shuffle, since the direct runner keeps a shuffle in
    memory. ``workers`` is how many processes the direct runner may start, and None on a cluster.
    """

    def __init__(self, job: Job, workers: int | None) -> None:
        super().__init__()
        self._job, self._workers = job, workers

    def expand(self, pipeline: Any) -> Any:
        results = pipeline | beam.Impulse() | beam.Map(_nothing)
        for step in STEPS:
            results |= step.__name__.title() >> _RunStep(step, self._job, self._workers)
        return results


class _RunStep(beam.PTransform):  # type: ignore[type-arg]
    """From one list with all the results of the step before, to one with all of its own."""

    def __init__(self, step: Step, job: Job, workers: int | None) -> None:
        super().__init__()
        self._step, self._job, self._workers = step, job, workers

    def expand(self, results: Any) -> Any:
        tasks, work = results | beam.Map(_plan, self._step, self._job), self._job.work
        if self._workers:
            return tasks | beam.Map(do_tasks, work, self._workers)
        return (
            tasks
            | beam.FlatMap(_one_by_one)
            | beam.Reshuffle()
            | beam.FlatMap(do_tasks, work)
            | beam.WithKeys(0)
            | beam.GroupByKey()
            | beam.MapTuple(_all_results)
        )


def _nothing(_: bytes) -> list[Any]:
    return []


def _plan(results: list[Any], step: Step, job: Job) -> list[Task]:
    return step(job, results)


def _one_by_one(tasks: list[Task]) -> list[list[Task]]:
    return [[task] for task in tasks]


def _all_results(_: int, results: Iterable[Any]) -> list[Any]:
    return list(results)


def find_stories(job: Job, workers: int = 1, flink: Flink | None = None) -> None:
    """Run the job. Its work folder must exist."""
    job.work.write(STARTED, b"")

    def build(pipeline: beam.Pipeline) -> None:
        pipeline | FindStories(job, None if flink else workers)

    run_bounded(build, flink)
