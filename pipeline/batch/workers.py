"""Runs shards side by side, each as a pipeline in a process of its own.

The direct runner's own multi-process mode listens on every network interface, and waits for ever
for a worker that has died.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from pipeline.batch.shards import Shard
from pipeline.logs import keep_logs_quiet
from pipeline.tuning import tune_process
from side_inputs.errors import CannotRunError

T = TypeVar("T")


def run_shards(run: Callable[[Shard], T], shards: Sequence[Shard]) -> list[T]:
    """Return each shard's result, in any order. The first error stops them all."""
    if len(shards) == 1:
        return [run(shards[0])]
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(len(shards), multiprocessing.get_context("spawn"), _start) as pool:
        try:
            running = [pool.submit(run, shard) for shard in shards]
            return [finished.result() for finished in as_completed(running)]
        except BrokenProcessPool as error:
            raise CannotRunError("a worker process died: is the machine out of memory?") from error
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start() -> None:
    keep_logs_quiet()
    tune_process()
    # Ctrl-C reaches the whole process group, and it is the parent that acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
