"""Unpacks a file into a temporary one that has no name, within a limit for the whole input."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from typing import BinaryIO, cast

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

    def __init__(self, size: int, limit: int) -> None:
        self._most = self._left = max(_FREE_BYTES, _FREE_RECORDS * limit) + MAX_RATIO * size

    def take(self, size: int) -> None:
        if size > self._left:
            raise TooMuchError(
                f"it unpacks to more than {self._most:,} bytes, the limit for a file of its size:"
                " unpack it yourself if you trust it"
            )
        self._left -= size

    def counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.take(len(chunk))
            yield chunk


@contextlib.contextmanager
def unpacked(chunks: Iterable[bytes]) -> Iterator[BinaryIO]:
    """Yield a file that can be read in any order. Any checksum has been tested by then."""
    with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        for chunk in chunks:
            file.write(chunk)
        file.seek(0)
        yield cast(BinaryIO, file)
