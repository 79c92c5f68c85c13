"""The progress bar. Workers may be other processes, so each reports through a small file."""

import contextlib
import struct
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

_REFRESH_SECONDS = 0.2
_BYTES_AND_RECORDS = struct.Struct("QQ")


class ProgressFile:
    """One shard's report of how far it has read."""

    def __init__(self, folder: Path, shard: int) -> None:
        self._path = folder / f"{shard}.progress"
        self._due = 0.0

    def report(self, size: int, records: int) -> None:
        if (now := time.monotonic()) >= self._due:
            self._due = now + _REFRESH_SECONDS
            draft = self._path.with_suffix(".draft")
            draft.write_bytes(_BYTES_AND_RECORDS.pack(size, records))
            draft.replace(self._path)


@contextlib.contextmanager
def progress_bar(folder: Path, total_bytes: int) -> Iterator[None]:
    """Show the reports in a folder on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    done = threading.Event()

    def draw() -> None:
        with tqdm(total=total_bytes, unit="B", unit_scale=True, leave=False) as bar:
            while not done.wait(_REFRESH_SECONDS):
                files = folder.glob("*.progress")
                reports = [_BYTES_AND_RECORDS.unpack(file.read_bytes()) for file in files]
                bar.update(sum(size for size, _ in reports) - bar.n)
                bar.set_description(f"{sum(records for _, records in reports):,} records")

    drawing = threading.Thread(target=draw, daemon=True)
    drawing.start()
    try:
        yield
    finally:
        done.set()
        drawing.join()
