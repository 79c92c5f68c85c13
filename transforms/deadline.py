"""Interrupts a thread that overruns. Beam runs DoFns off the main thread, where signals fail."""

import ctypes
import os
import threading
import time
from collections.abc import Callable
from typing import TypeVar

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
        self._due: dict[int, float] = {}
        self._watching = False

    def call(self, seconds: float, work: Callable[[], T]) -> T:
        thread = threading.get_ident()
        with self._lock:
            if not self._watching:
                threading.Thread(target=self._watch, name="newsprep-deadline", daemon=True).start()
                self._watching = True
            self._due[thread] = time.monotonic() + seconds
        try:
            return work()
        finally:
            # An interruption is sent under the lock, so one that comes late still lands here.
            with self._lock:
                self._due.pop(thread, None)

    def _watch(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                now = time.monotonic()
                for thread in [thread for thread, due in self._due.items() if due < now]:
                    del self._due[thread]
                    _interrupt(thread)


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Overdue))


_WATCHDOG = _Watchdog()


def within(seconds: float, work: Callable[[], T]) -> T:
    """Return ``work()``, or raise Overdue once it has run for ``seconds``.

    Only Python code is interrupted: a call into native code or a socket ends first. So lookups
    keep their own time limits, and native code that may hang runs in a child process.
    """
    return _WATCHDOG.call(seconds, work)
