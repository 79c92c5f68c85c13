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
# A WARC may open with such a frame, which holds the dictionary of all others, itself packed or not.
_WARC_DICTIONARY = b"\x5d" + _ZSTD_SKIPPABLE_FRAME
_MAX_DICTIONARY_BYTES = 2**23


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


def skip_frame(file: BinaryIO) -> bool:
    """Move past a zstd frame that holds no content, such as a seek table, if one stands here."""
    start, head = file.tell(), file.read(8)
    end = start + 8 + int.from_bytes(head[4:], "little")
    is_skipped = head[1:4] == _ZSTD_SKIPPABLE_FRAME and end <= file.seek(0, io.SEEK_END)
    file.seek(end if is_skipped else start)
    return is_skipped


def warc_dictionary(file: BinaryIO) -> "zstd.ZstdDict | None":
    """Return an archive's dictionary. Without a sound one, its records count as damaged."""
    file.seek(0)
    if file.read(4) != _WARC_DICTIONARY:
        return None
    content = file.read(min(int.from_bytes(file.read(4), "little"), _MAX_DICTIONARY_BYTES))
    try:
        if content.startswith(ZSTD_MAGIC):
            content = zstd.ZstdDecompressor().decompress(content, _MAX_DICTIONARY_BYTES)
        return zstd.ZstdDict(content)
    except (zstd.ZstdError, ValueError):
        return None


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
