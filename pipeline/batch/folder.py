"""A run's output folder. Results appear in it when the run is complete, and not before."""

import contextlib
import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from side_inputs.errors import CannotRunError
from transforms.graph import Results

SUMMARY_FILE = "summary.json"
_WORK_FOLDER = ".newsprep-work"


def holds_a_run(folder: Path) -> bool:
    patterns = (SUMMARY_FILE, *(f"{outcome}*.jsonl" for outcome in Results._fields))
    return any(any(folder.glob(pattern)) for pattern in patterns)


def first_free_folder() -> Path:
    """Return ``out``, or ``out-2`` if that holds a run, and so on."""
    names = itertools.chain(["out"], (f"out-{number}" for number in itertools.count(2)))
    return next(path for path in map(Path, names) if not (path.is_file() or holds_a_run(path)))


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Claim a folder for one run, and give an empty work folder inside it for that time."""
    work = folder.absolute() / _WORK_FOLDER
    is_new = not folder.exists()
    try:
        _refuse_a_run(folder)
        work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(work / "lock", timeout=0)
        lock.acquire()
    except Timeout as error:
        raise CannotRunError(f"another run is writing to {folder}") from error
    except OSError as error:
        raise CannotRunError(f"cannot write to {folder}: {error.strerror}") from error
    try:
        _refuse_a_run(folder)  # one may have finished while we took the lock
        for left_by_a_killed_run in (*work.glob("*.part"), *work.glob("*.progress")):
            left_by_a_killed_run.unlink()
        yield work
    finally:
        shutil.rmtree(work, ignore_errors=True)
        lock.release()
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _refuse_a_run(folder: Path) -> None:
    if holds_a_run(folder):
        raise CannotRunError(f"{folder} holds another run: name a new folder with -o, or empty it")


def publish(work: Path, folder: Path) -> None:
    """Move the parts into the folder. Every outcome gets a file, so that globs always match."""
    for outcome in Results._fields:
        parts = sorted(work.glob(f"{outcome}-*.part"))
        for number, part in enumerate(parts):
            part.rename(folder / f"{outcome}-{number:05}.jsonl")
        if not parts:
            (folder / f"{outcome}-00000.jsonl").touch()
