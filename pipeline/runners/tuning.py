"""Tunes a process that runs the stages."""

import functools
import gc
import multiprocessing
import os
import signal
import threading
import weakref
from collections.abc import MutableMapping
from types import FunctionType, MethodType
from typing import Any

from pipeline.runners.logs import keep_logs_quiet
from transforms.runtime.poison.arming import arm

# A page makes thousands of small objects that reference counting frees. At the default of 700,
# searching them for cycles, and the loaded models with them, takes a fourteenth of the time.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def tune_process() -> None:
    """Call it before numpy is imported, which is when its threads are counted.

    From then on the process is killed if a stage gets stuck in it: see ``poison``.
    """
    arm()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Work is spread over processes, so threads within one would only fight over the cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@functools.cache
def remember_signatures() -> None:
    """Make Beam inspect each method once.

    It inspects all 30 methods of every DoFn, eight times over, for state and timers. That is half
    of the time that it takes to build a job, and to start it for each shard.
    """
    from apache_beam.transforms import core

    inspect = core.get_function_args_defaults
    known: MutableMapping[Any, tuple[list[str], list[Any]]] = weakref.WeakKeyDictionary()

    def remembered(method: Any) -> tuple[list[str], list[Any]]:
        if not isinstance(method, MethodType) or not isinstance(method.__func__, FunctionType):
            return inspect(method)
        if method.__func__ not in known:
            known[method.__func__] = inspect(method)
        names, defaults = known[method.__func__]
        return list(names), list(defaults)

    core.get_function_args_defaults = remembered  # type: ignore[assignment]


def start_worker() -> None:
    """Set up a process that ``multiprocessing`` has spawned. It ends when its parent does."""
    from tqdm import tqdm

    keep_logs_quiet()
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker would leak
    tune_process()
    # Ctrl-C reaches the whole process group, and it is the parent that acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
