"""A run's output folder. Results appear in it when the run is complete, and not before.

Until then the plan, the marks and the results so far are in a work folder inside it.
"""

import contextlib
import itertools
import re
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import TypeVar, get_args

import msgspec
from filelock import FileLock, Timeout

from pipeline.batch.marks import Mark
from pipeline.batch.plan import Plan
from pipeline.batch.summary import Summary
from pipeline.output.dialects import Dialect
from pipeline.output.formats import Format, open_writer
from side_inputs.errors import CannotRunError
from side_inputs.storage.paths import is_url, joined, read_if_there, storage_of, whole_path
from transforms.record import Outcome

T = TypeVar("T")

SUMMARY_FILE = "summary.json"
_WORK_FOLDER = ".newsprep-work"
_PLAN_FILE = "plan.json"
_LOCK_FILE = "lock"
_RESULT = re.compile(r"(articles|discarded|failed).*\.(jsonl|parquet|csv)")
_NUMBERED = re.compile(r"(?:articles|discarded|failed)-(\d+)\.\w+")
_PIPED = re.compile(r"piped-[0-9a-f]+")


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.shown = str(path)
        self.path = whole_path(path)
        self.work = joined(self.path, _WORK_FOLDER)
        self._storage = storage_of(self.path)

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other runs out, and afterwards leave no work folder that has nothing to resume.

        An object store has no locks.
        """
        is_new = not is_url(self.path) and not Path(self.path).exists()
        with contextlib.ExitStack() as stack:
            self._storage.make_folder(self.work)
            if not is_url(self.path):
                try:
                    stack.enter_context(FileLock(joined(self.work, _LOCK_FILE), timeout=0))
                except Timeout as error:
                    raise CannotRunError(f"another run is writing to {self.shown}") from error
            try:
                yield
            finally:
                with contextlib.suppress(OSError, CannotRunError):
                    if not self._mark_names():
                        self._storage.remove_folder(self.work)
                    if is_new:
                        Path(self.path).rmdir()

    def results(self) -> list[str]:
        """Return the names of the files that a finished run has left."""
        names = self._storage.names(self.path)
        return [name for name in names if name == SUMMARY_FILE or _RESULT.fullmatch(name)]

    def next_file_number(self) -> int:
        numbered = filter(None, map(_NUMBERED.fullmatch, self.results()))
        return max((int(found[1]) for found in numbered), default=-1) + 1

    def summary(self) -> Summary | None:
        with contextlib.suppress(CannotRunError):  # then it is no run of ours
            return _decoded(joined(self.path, SUMMARY_FILE), Summary)
        return None

    def plan(self) -> Plan | None:
        """Return the plan of an unfinished run, if any of its work is done."""
        return _decoded(joined(self.work, _PLAN_FILE), Plan) if self._mark_names() else None

    def marks(self) -> list[Mark]:
        marks = (_decoded(joined(self.work, name), Mark) for name in self._mark_names())
        return sorted(filter(None, marks), key=lambda mark: mark.shards)

    def start(self, plan: Plan) -> None:
        self._storage.write(joined(self.work, _PLAN_FILE), msgspec.json.encode(plan))

    def mark(self, mark: Mark) -> None:
        self._storage.write(joined(self.work, f"{mark.shards[0]}.mark"), msgspec.json.encode(mark))

    def sweep(self) -> None:
        """Remove what killed workers have left half done."""
        kept = {part.name for mark in self.marks() for part in mark.parts}
        kept |= {_PLAN_FILE, _LOCK_FILE, *self._mark_names()}
        self._remove(
            self.work, [name for name in self._storage.names(self.work) if name not in kept]
        )

    def forget_work(self) -> None:
        """The plan goes first, so that a kill cannot leave some of its marks to be believed."""
        self._remove(self.work, [_PLAN_FILE])
        self._remove(self.work, self._mark_names())

    def holds(self, path: str) -> bool:
        """Say whether a listed input is one of the files that ``remove_results`` removes."""
        folder, _, name = path.rpartition("/")
        is_here = folder == (self.path if is_url(self.path) else str(Path(self.path).resolve()))
        return is_here and (
            name == SUMMARY_FILE or any(one.fullmatch(name) for one in (_RESULT, _PIPED))
        )

    def remove_results(self, but: Container[str]) -> None:
        piped = filter(_PIPED.fullmatch, self._storage.names(self.path))
        names = [*reversed(self.results()), *piped]
        self._remove(self.path, [name for name in names if joined(self.path, name) not in but])

    def publish(self, first: int, format: Format | None, dialect: Dialect) -> None:
        """Move the marked parts into the folder. A kill midway is harmless: call it again.

        Every outcome gets a file, so that globs always match. Articles have no ``format`` if
        they went elsewhere.
        """
        waiting = set(self._storage.names(self.work))
        parts = [part for mark in self.marks() for part in mark.parts]
        for outcome in get_args(Outcome):
            suffix = (format or "jsonl") if outcome == "articles" else "jsonl"
            names = [part.name for part in parts if part.outcome == outcome]
            paths = (
                joined(self.path, f"{outcome}-{n:05}.{suffix}") for n in itertools.count(first)
            )
            moves = zip(names, paths, strict=False)
            self._storage.move([(joined(self.work, n), to) for n, to in moves if n in waiting])
            if not names and not first:
                self._write_empty(next(paths), suffix, dialect)

    def finish(self, summary: Summary) -> None:
        content = msgspec.json.format(msgspec.json.encode(summary)) + b"\n"
        self._storage.write(joined(self.path, SUMMARY_FILE), content)
        self.forget_work()

    def _write_empty(self, path: str, format: Format, dialect: Dialect) -> None:
        if format == "jsonl":
            self._storage.write(path, b"")
            return
        with self._storage.create(path) as file:
            open_writer(format, file, dialect).close()

    def _mark_names(self) -> list[str]:
        return [name for name in self._storage.names(self.work) if name.endswith(".mark")]

    def _remove(self, folder: str, names: Sequence[str]) -> None:
        self._storage.remove([joined(folder, name) for name in names])


def _decoded(path: str, kind: type[T]) -> T | None:
    content = read_if_there(path)
    try:
        return None if content is None else msgspec.json.decode(content, type=kind)
    except msgspec.DecodeError as error:
        raise CannotRunError(f"{path} is damaged ({error}): give --overwrite") from error


def first_free_folder() -> Path:
    """Return ``out``, or ``out-2`` if that holds a finished run, and so on."""
    names = itertools.chain(["out"], (f"out-{number}" for number in itertools.count(2)))
    return next(path for path in map(Path, names) if not (path.is_file() or _is_taken(path)))


def _is_taken(path: Path) -> bool:
    folder = RunFolder(path)
    return bool(folder.results()) and not (folder.marks() and not folder.summary())
