"""The progress bar. Workers are other processes, so each reports through a small file."""

import contextlib
import struct
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from pipeline.batch.marks import Mark

_REFRESH_SECONDS = 0.2
_BYTES_AND_RECORDS = struct.Struct("QQ")
_LAYOUT = "{desc}{percentage:3.0f}%|{bar}| {rate_fmt}, {remaining} left"


class ProgressFile:
    """One shard's report of how far it has read. With no folder, nobody is watching."""

    def __init__(self, folder: str | None, shard: int) -> None:
        self._path = Path(folder, f"{shard}.progress") if folder else None
        self._due = 0.0

    def report(self, size: int, records: int) -> None:
        if self._path and (now := time.monotonic()) >= self._due:
            self._due = now + _REFRESH_SECONDS
            draft = self._path.with_suffix(".draft")
            with contextlib.suppress(OSError):  # a full disk is for the results to report
                draft.write_bytes(_BYTES_AND_RECORDS.pack(size, records))
                draft.replace(self._path)


@contextlib.contextmanager
def progress_bar(
    folder: str | None, total_bytes: int, earlier: list[Mark]
) -> Iterator[Callable[[Mark], None]]:
    """Show the reports in a folder on stderr, if that is a terminal. Tell it of each new mark."""
    marks, done = list(earlier), threading.Event()
    records_before = _so_far(None, earlier)[1]

    def draw() -> None:
        size, started = _so_far(None, earlier)[0], time.monotonic()
        options = {"unit": "B", "unit_scale": True, "leave": False, "smoothing": 0}
        with tqdm(total=total_bytes, initial=size, bar_format=_LAYOUT, **options) as bar:  # type: ignore[call-overload]
            while not done.wait(_REFRESH_SECONDS):
                size, records = _so_far(folder, list(marks))
                rate = (records - records_before) / (time.monotonic() - started)
                bar.update(min(size, total_bytes) - bar.n)
                bar.set_description(f"{records:,} records, {rate:,.0f}/s")

    drawing = threading.Thread(target=draw, daemon=True)
    if sys.stderr.isatty():
        drawing.start()
    try:
        yield marks.append
    finally:
        done.set()
        if drawing.ident:
            drawing.join()


def _so_far(folder: str | None, marks: list[Mark]) -> tuple[int, int]:
    reports = [(mark.size, mark.counts["read"]) for mark in marks]
    marked = {str(number) for mark in marks for number in mark.shards}
    for file in Path(folder).glob("*.progress") if folder else ():
        with contextlib.suppress(OSError, struct.error):
            if file.stem in marked:
                file.unlink()
            else:
                reports.append(_BYTES_AND_RECORDS.unpack(file.read_bytes()))
    return sum(size for size, _ in reports), sum(records for _, records in reports)
