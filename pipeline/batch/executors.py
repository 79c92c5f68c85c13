"""Where shards are worked on: in this process, in worker processes, or on a Flink cluster."""

import contextlib
import hashlib
import itertools
from collections.abc import Callable, Iterator

from pipeline.batch.attempt import Work, attempt
from pipeline.batch.marks import Mark
from pipeline.batch.request import Batch
from pipeline.batch.shards import Shard
from pipeline.batch.workers import Workers
from pipeline.flink.bounded_jobs import cancel_jobs, slots_for
from pipeline.machine import core_count
from pipeline.preparation import prepare_stages
from pipeline.sources.weights import WEIGHT_A_SECOND
from transforms.poison.memory import spare_bytes

Execute = Callable[[Iterator[Shard]], Iterator[tuple[Mark, list[Shard]]]]

# A worker takes about this long to start, so one with less work would gain nothing.
_LEAST_WEIGHT = 4 * WEIGHT_A_SECOND
# With the default models it takes 370 MB, and more with topics.
_WORKER_BYTES = 700 * 2**20
# A job on Flink is all or nothing, and takes seconds to start. So the shards go in waves, of this
# much work for each slot: short at first, and then ten minutes.
_WAVE_SECONDS = (15, 60, 240)
_LAST_WAVE_SECONDS = 600


def worker_count(batch: Batch, weight: int, folder: str) -> int:
    """Return the workers or slots to use. Any job that a killed run has left is cancelled."""
    if batch.flink:
        return slots_for(batch.flink, freed=cancel_jobs(batch.flink, _title(folder)))
    deserved = min(core_count(), spare_bytes() // _WORKER_BYTES, weight // _LEAST_WEIGHT)
    return batch.workers or max(1, deserved)


@contextlib.contextmanager
def executor(work: Work, count: int) -> Iterator[Execute]:
    """Check the settings and fetch the models, and then yield what does the work."""
    batch = work.batch
    if not batch.flink and (count > 1 or batch.supervised):
        with Workers(work, count) as workers:
            yield workers.run
        return
    prepare_stages(batch.settings, batch.publisher_lists)
    if not batch.flink:
        yield lambda shards: ((attempt(work, [shard]), [shard]) for shard in shards)
        return

    from pipeline.runners import cluster_runner

    with cluster_runner(batch.flink, count, _title(work.folder)) as run:
        yield lambda shards: ((attempt(work, wave, run), wave) for wave in _waves(shards, count))


def _title(folder: str) -> str:
    return f"run {hashlib.sha256(folder.encode(errors='replace')).hexdigest()[:8]}"


def _waves(shards: Iterator[Shard], slots: int) -> Iterator[list[Shard]]:
    for seconds in itertools.chain(_WAVE_SECONDS, itertools.repeat(_LAST_WAVE_SECONDS)):
        wave: list[Shard] = []
        weight = 0
        while weight < seconds * WEIGHT_A_SECOND * slots and (
            one_each := list(itertools.islice(shards, slots))
        ):
            wave += one_each
            weight += sum(shard.weight for shard in one_each)
        if not wave:
            return
        yield wave
