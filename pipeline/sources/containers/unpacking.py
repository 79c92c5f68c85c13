"""Unpacks a file into a temporary one that has no name, within a limit for the whole input."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, BinaryIO, cast

from side_inputs.platform.errors import CannotRunError

MAX_DEPTH = 3
# News shrinks to a fifth, and the pages of one site under xz to a fiftieth.
MAX_RATIO = 200
_FREE_BYTES = 2**28
_FREE_RECORDS = 8
_IN_MEMORY_BYTES = 2**22


class TooMuchError(Exception):
    """An input unpacks to more than it may."""


class Room:
    """How much one input may still unpack to, with all the archives in it."""

    def __init__(self, most: int) -> None:
        self._most = self._left = most

    def take(self, size: int) -> None:
        if size > self._left:
            raise TooMuchError(
                f"it unpacks to more than {self._most:,} bytes, which is the limit for it."
                " If you trust it, unpack it yourself"
            )
        self._left -= size

    def counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.take(len(chunk))
            yield chunk


def most_unpacked(size: int, limit: int) -> int:
    """Return what a file may unpack to, given its size and the limit on a record."""
    return max(_FREE_BYTES, _FREE_RECORDS * limit) + MAX_RATIO * size


def write_temporary(file: IO[bytes], content: bytes) -> int:
    """A full disk stops the run. As damage to the input, it would shift the shards that follow."""
    try:
        return file.write(content)
    except OSError as error:
        where = f"the temporary folder {tempfile.gettempdir()} (TMPDIR)"
        raise CannotRunError(f"cannot write to {where}: {error.strerror}") from error


def temporary_file() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)


@contextlib.contextmanager
def unpacked(chunks: Iterable[bytes]) -> Iterator[BinaryIO]:
    """Yield a file that can be read in any order. Any checksum has been tested by then."""
    with temporary_file() as file:
        for chunk in chunks:
            write_temporary(file, chunk)
        file.seek(0)
        yield cast(BinaryIO, file)
