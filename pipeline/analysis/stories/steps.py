"""The job's steps. Each turns the results of the one before it into tasks, of a bounded size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pipeline.analysis.stories.catalog import contents_of, make_catalog
from pipeline.analysis.stories.found import describe_stories, group_articles
from pipeline.analysis.stories.indexing import index_part
from pipeline.analysis.stories.matching import match_articles
from pipeline.analysis.stories.pairing import pair_articles
from pipeline.analysis.stories.work import Work, bucket_ranges
from pipeline.corpus import Part
from pipeline.runners.workers import Workers
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, read_if_there

Task = Callable[[], Any]

# Written before the job starts, so that a worker can tell that it sees the same folder.
STARTED = "started"
# Each keeps a task within some 300 MB, and the last within some seconds.
_KEYS_A_TASK = 1_500_000
_PAIRS_A_TASK = 3_000_000
_ARTICLES_A_TASK = 5000


class Job(NamedTuple):
    parts: Sequence[Part]
    work: Work


Step = Callable[[Job, list[Any]], list[Task]]


def index(job: Job, _: list[Any]) -> list[Task]:
    tasks: list[Task] = [partial(index_part, job.work, *part) for part in enumerate(job.parts)]
    return tasks or [list]


def number(job: Job, blocks: list[list[str]]) -> list[Task]:
    return [partial(make_catalog, job.work, sorted(name for some in blocks for name in some))]


def pair(job: Job, _: list[None]) -> list[Task]:
    ranges = bucket_ranges(contents_of(job.work).keys // _KEYS_A_TASK + 1)
    return [partial(pair_articles, job.work, *one) for one in enumerate(ranges)]


def match(job: Job, pairs: list[int]) -> list[Task]:
    wanted = max(sum(pairs) // _PAIRS_A_TASK, contents_of(job.work).articles // _ARTICLES_A_TASK)
    ranges = bucket_ranges(wanted + 1)
    return [partial(match_articles, job.work, *one, len(pairs)) for one in enumerate(ranges)]


def group(job: Job, links: list[None]) -> list[Task]:
    return [partial(group_articles, job.work, len(links))]


def describe(job: Job, files: list[int]) -> list[Task]:
    return [partial(describe_stories, job.work, at) for at in range(files[0])]


STEPS: tuple[Step, ...] = (index, number, pair, match, group, describe)


def do_tasks(tasks: Sequence[Task], work: Work, workers: int = 1) -> list[Any]:
    """Return the tasks' results, in any order."""
    if read_if_there(work.path(STARTED)) is None:
        raise CannotRunError("the workers see a folder that is not this one: -o must be shared")
    if min(workers, len(tasks)) == 1:
        return [_do(task)[0] for task in tasks]
    with Workers(_doer, min(workers, len(tasks))) as pool:
        return [result for (result,), _ in pool.run(tasks)]


def _doer() -> Callable[[Task], tuple[Any]]:
    return _do


def _do(task: Task) -> tuple[Any]:
    with file_errors("use the work folder in -o"):
        return (task(),)
