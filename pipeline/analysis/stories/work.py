"""The work folder, through which the steps hand on what is too large for a runner's memory."""

import contextlib
import io
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from side_inputs.platform.storage.paths import is_url, joined, storage_of

# A sorted file is cut into this many buckets, of which a task reads a range.
BUCKETS = 4096
_FOLDER = ".newsprep-stories"
_ITEM = np.dtype("<u8")


class Work(NamedTuple):
    """Each file is written whole or not at all, so a task can be run again."""

    folder: str

    def path(self, name: str) -> str:
        return joined(self.folder, name)

    def write(self, name: str, content: bytes) -> None:
        storage_of(self.folder).write(self.path(name), content)

    def read(self, name: str) -> bytes:
        return storage_of(self.folder).read(self.path(name))

    def read_range(self, name: str, start: int, size: int) -> bytes:
        return storage_of(self.folder).read_range(self.path(name), start, size)

    def save(self, name: str, array: NDArray[Any]) -> None:
        np.save(content := io.BytesIO(), array)
        self.write(name, content.getvalue())

    def load(self, name: str) -> NDArray[Any]:
        array: NDArray[Any] = np.load(io.BytesIO(self.read(name)))
        return array

    def save_sorted(self, name: str, values: NDArray[np.uint64], cuts: NDArray[np.uint64]) -> None:
        """Sort values in place and store them. ``cuts`` has each bucket's lowest value."""
        values.sort()
        starts = np.append(values.searchsorted(cuts), len(values))
        self.write(name, starts.astype(_ITEM).tobytes() + values.astype(_ITEM).tobytes())

    def load_sorted(self, name: str, buckets: range) -> NDArray[np.uint64]:
        def items(start: int, count: int) -> NDArray[np.uint64]:
            content = self.read_range(name, start * _ITEM.itemsize, count * _ITEM.itemsize)
            return np.frombuffer(content, _ITEM)

        starts = items(buckets.start, len(buckets) + 1)
        return items(BUCKETS + 1 + int(starts[0]), int(starts[-1] - starts[0]))

    def hand_over(self, names: Sequence[str], folder: str) -> None:
        """Move finished files to the output folder."""
        if is_url(folder) == is_url(self.folder):
            storage_of(folder).move([(self.path(name), joined(folder, name)) for name in names])
            return
        for name in names:
            with (
                storage_of(self.folder).open(self.path(name)) as source,
                storage_of(folder).create(joined(folder, name)) as target,
            ):
                shutil.copyfileobj(source, target)


@contextlib.contextmanager
def work_folder(output: str, is_shared: bool) -> Iterator[Work]:
    """Make one in the output folder, in place of any that a killed command has left there.

    An object store is slow at small reads, so it serves only if workers elsewhere must see it.
    """
    is_apart = is_url(output) and not is_shared
    parent = tempfile.mkdtemp(prefix=_FOLDER) if is_apart else joined(output, _FOLDER)
    storage, work = storage_of(parent), Work(joined(parent, uuid.uuid4().hex))
    try:
        if not is_apart:
            storage.remove_folder(parent)
        storage.make_folder(work.folder)
        yield work
    finally:
        storage.remove_folder(parent)


def bucket_ranges(wanted: int) -> list[range]:
    """Cut the buckets into about so many ranges, and at least one."""
    count = min(max(1, wanted), BUCKETS)
    return [range(at * BUCKETS // count, (at + 1) * BUCKETS // count) for at in range(count)]
