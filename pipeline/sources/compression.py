"""Reads a file in chunks, whatever it is compressed with."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

# What reading a damaged or cut-off file raises.
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError)
SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")
GZIP_MAGIC = b"\x1f\x8b\x08"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"

_CHUNK_BYTES = 2**20
_ZSTD_SKIPPABLE_FRAME = b"\x2a\x4d\x18"  # after one byte; pzstd starts its files with one


def chunks_of(file: BinaryIO) -> Iterator[bytes]:
    """Yield a file's content. All that can be read comes before the error for any damage."""
    stream = _decompressed(file)
    while chunk := stream.read1(_CHUNK_BYTES):
        yield chunk


def is_compressed(file: BinaryIO) -> bool:
    file.seek(0)
    return _decompressed(file) is not cast(object, file)


def _decompressed(file: BinaryIO) -> io.BufferedIOBase:
    magic = file.read(6)
    file.seek(0)
    if magic.startswith(GZIP_MAGIC):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(ZSTD_MAGIC) or magic[1:4] == _ZSTD_SKIPPABLE_FRAME:
        return zstd.ZstdFile(file)
    if magic.startswith(b"BZh"):
        return bz2.BZ2File(file)
    if magic == b"\xfd7zXZ\x00":
        return lzma.LZMAFile(file)
    return cast(io.BufferedIOBase, file)


def peek(chunks: Iterator[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """Return at least ``size`` first bytes, if there are as many, and all the chunks again."""
    taken = bytearray()
    damage: Exception | None = None
    try:
        while len(taken) < size and (chunk := next(chunks, None)) is not None:
            taken += chunk
    except READ_ERRORS as error:
        damage = error
    head = bytes(taken)

    def again() -> Iterator[bytes]:
        yield head
        if damage:
            raise damage
        yield from chunks

    return head, again()
