"""Stages that hang or kill their process, for tests to add with --stage.

``Poison`` and ``PoisonInBatches`` do to a record what its headline asks: see ``poisoned``.
"""

import contextlib
import ctypes
import faulthandler
import os
import resource
import signal
import sys
import time
import uuid
from pathlib import Path

from apache_beam.metrics.metric import Metrics

from tests.samples import raw_record
from transforms.stage import Stage

POISON = "tests.poisons:Poison"
POISON_IN_BATCHES = "tests.poisons:PoisonInBatches"
_MARK = "Poison "
_FOR_EVER = 3600
# Enough to pass a limit that a test has lowered, and too little to trouble the machine.
_BALLOON_MB = 600
# The cache remembers the records that workers died on, which would spare a later run its deaths.
_RUN = uuid.uuid4().hex


def _swallow():
    while True:
        with contextlib.suppress(BaseException):
            while True:
                time.sleep(0.01)


def _balloon():
    held = []
    while len(held) < _BALLOON_MB / 10:
        held.append(b"x" * 10 * 2**20)
        time.sleep(0.01)
    time.sleep(_FOR_EVER)


def _wait():
    """No poison: a record that stays in flight until a test has done something to its process."""
    folder = Path(os.environ["POISON_FOLDER"])
    (folder / f"waiting-{os.getpid()}").touch()
    while not (folder / "go").exists():
        time.sleep(0.02)


_ACTS = {
    "segfault": lambda: ctypes.string_at(0),
    "abort": os.abort,
    "exit": lambda: os._exit(9),
    "oom": lambda: os.kill(os.getpid(), signal.SIGKILL),  # as the kernel ends a glutton
    "balloon": _balloon,
    "quit": lambda: sys.exit(4),
    "hang": lambda: ctypes.CDLL(None).sleep(_FOR_EVER),
    "hang_with_gil": lambda: ctypes.PyDLL(None).sleep(_FOR_EVER),
    "swallow": _swallow,
    "wait": _wait,
}
_CAUSES = {
    "segfault": f"crashed its process ({signal.strsignal(signal.SIGSEGV)})",
    "abort": f"crashed its process ({signal.strsignal(signal.SIGABRT)})",
    "exit": "crashed its process (exit code 9)",
    "oom": "its process was killed, most likely for running out of memory",
    "balloon": "ran out of memory",
    "quit": "SystemExit: 4",
}


def poisoned(kind, **fields):
    """Return a raw record whose identifier is ``kind``, and on which the stages here do that."""
    assert kind in _ACTS
    return raw_record(identifier=kind, title=f"{_MARK}{kind}", run=_RUN) | fields


def cause_of(kind, record_timeout=30):
    """Return the cause with which ``poisoned(kind)`` must fail."""
    return _CAUSES.get(kind, f"took longer than {record_timeout:g} s (--record-timeout)")


class Poison(Stage):
    """Gives every record that survives it the signal ``tasted``."""

    name = "poison"

    def process(self, record, context):
        headline = record.article.headline or ""
        if headline.startswith(_MARK):
            faulthandler.disable()
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            _ACTS[headline.removeprefix(_MARK)]()
        Metrics.counter("poisons", "tasted").inc()
        return record.with_signal("tasted")


class PoisonInBatches(Poison):
    name = "batch_poison"

    def process_batch(self, records, context):
        return [self.process(record, context) for record in records]


def waiting_process(folder, patience=300):
    """Return the id of the process that holds ``poisoned("wait")``, once one does."""
    due = time.monotonic() + patience
    while not (marks := list(folder.glob("waiting-*"))):
        assert time.monotonic() < due, "no process took the record"
        time.sleep(0.02)
    marks[0].unlink()
    return int(marks[0].name.removeprefix("waiting-"))
