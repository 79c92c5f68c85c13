"""Interrupts a thread that overruns. Beam runs DoFns off the main thread, where signals fail."""

import ctypes
import os
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from transforms.runtime.poison.clock import LONGEST_STEP_SECONDS

T = TypeVar("T")

# How late an interruption can be. Polling keeps the cost of a call to two dictionary writes.
_POLL_SECONDS = 0.1


class Overdue(BaseException):
    """Raised inside an overrunning call. Not an Exception, so that the call cannot swallow it."""


class _Watchdog:
    def __init__(self) -> None:
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._calls: dict[int, list[float]] = {}  # by thread: its start, and the seconds left
        self._watching = False

    def call(self, seconds: float, work: Callable[[], T]) -> T:
        thread = threading.get_ident()
        with self._lock:
            if not self._watching:
                threading.Thread(target=self._watch, name="newsprep-deadline", daemon=True).start()
                self._watching = True
            self._calls[thread] = [time.monotonic(), seconds]
        try:
            return work()
        finally:
            # An interruption is sent under the lock, so one that comes late still lands here.
            with self._lock:
                was_interrupted = self._calls.pop(thread, None) is None
            if was_interrupted:  # even if the work swallowed it, and came to some result
                raise Overdue

    def _watch(self) -> None:
        now, worked = time.monotonic(), time.process_time()
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                before, worked_before = now, worked
                now, worked = time.monotonic(), time.process_time()
                # A long gap is the machine asleep, or native code that kept the interpreter's
                # lock. A call is charged for it only if the work can have been no other's.
                own_work = worked - worked_before if len(self._calls) == 1 else 0.0
                step = min(now - before, max(LONGEST_STEP_SECONDS, own_work))
                for thread, call in list(self._calls.items()):
                    call[1] -= min(step, now - call[0])
                    if call[1] < 0:
                        del self._calls[thread]
                        _interrupt(thread)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overdue))


_WATCHDOG = _Watchdog()


def within(seconds: float, work: Callable[[], T]) -> T:
    """Return ``work()``, or raise Overdue once it has run for ``seconds``.

    Time that the process spends asleep or stopped does not count. Only Python code is
    interrupted: a call into native code or a socket ends first. One that never does is left to
    ``transforms.runtime.poison``.
    """
    return _WATCHDOG.call(seconds, work)


def be_interruptible() -> None:
    """Compiled loops call this. On its way in, the interpreter lets others run, and interrupt."""
