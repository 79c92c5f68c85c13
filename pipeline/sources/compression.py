"""Reads a file in chunks, whatever it is compressed with."""

import bz2
import contextlib
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO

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
_PACKED_BYTES = 2**14
# No news shrinks so well. Such a file is not unpacked twice, and soon meets the limit on a record.
_BOMB_RATIO = 1000
_ZSTD_SKIPPABLE_FRAME = b"\x2a\x4d\x18"  # after one byte; pzstd starts its files with one
# A WARC may open with such a frame, which holds the dictionary of all others, itself packed or not.
_WARC_DICTIONARY = b"\x5d" + _ZSTD_SKIPPABLE_FRAME
_MAX_DICTIONARY_BYTES = 2**23


class DamagedError(OSError):
    """Compressed data is wrong, and so may be all that its member has given."""


class NoMemberError(OSError):
    """Something else follows the last member."""


class Member(io.RawIOBase):
    """The content of the gzip member, or the like, at a file's position.

    The standard library's files hide where a member ends, which is where its checksum is tested,
    and where the next WARC record starts.
    """

    def __init__(self, file: BinaryIO, dictionary: Any = None) -> None:
        self._file = file
        self._codec = _codec_at(file, dictionary)
        if not self._codec:
            raise NoMemberError("what follows the compressed data is something else")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        content = self.read(len(buffer))
        buffer[: len(content)] = content
        return len(content)

    def read(self, size: int = _CHUNK_BYTES) -> bytes:
        codec, content = self._codec, b""
        while not content and not codec.eof:
            packed = getattr(codec, "unconsumed_tail", b"")  # zlib's way to say needs_input
            hungry = getattr(codec, "needs_input", not packed)
            packed = self._file.read(_PACKED_BYTES) if hungry else packed
            try:
                content = codec.decompress(packed, size)
            except READ_ERRORS as error:
                cause = f"its compressed data is damaged or fails its checksum ({error})"
                raise DamagedError(cause) from error
            if codec.eof:
                self._file.seek(-len(codec.unused_data), io.SEEK_CUR)
            elif hungry and not packed and not content:
                raise EOFError("the file is cut off")
        return content


def chunks_of(file: BinaryIO, verified: bool = False) -> Iterator[bytes]:
    """Yield a file's content. All that can be read comes before the error for any damage.

    If it is to be ``verified``, a member gives nothing until it has passed its checksum.
    """
    if not is_compressed(file):
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")
        return
    while _skip_padding(file):
        if verified:
            verify_member(file, file.tell())
        yield from iter(Member(file).read, b"")


def verify_member(file: BinaryIO, start: int, dictionary: Any = None) -> None:
    """Raise DamagedError if a member is wrong. One that is only cut off is right that far."""
    position, size = file.tell(), 0
    file.seek(start)
    with contextlib.suppress(EOFError):
        for chunk in iter(Member(file, dictionary).read, b""):
            size += len(chunk)
            if size > _BOMB_RATIO * max(_CHUNK_BYTES // 8, file.tell() - start):
                break
    file.seek(position)


def is_compressed(file: BinaryIO) -> bool:
    file.seek(0)
    return _codec_at(file) is not None


def _codec_at(file: BinaryIO, dictionary: Any = None) -> Any:
    magic = file.read(6)
    file.seek(-len(magic), io.SEEK_CUR)
    if magic.startswith(GZIP_MAGIC):
        return zlib.decompressobj(16 + zlib.MAX_WBITS)
    if magic.startswith(ZSTD_MAGIC) or magic[1:4] == _ZSTD_SKIPPABLE_FRAME:
        return zstd.ZstdDecompressor(dictionary)
    if magic.startswith(b"BZh"):
        return bz2.BZ2Decompressor()
    return lzma.LZMADecompressor() if magic == b"\xfd7zXZ\x00" else None


def _skip_padding(file: BinaryIO) -> bool:
    """Move past the zeros or line ends that may follow a member. Say whether anything is left."""
    while content := file.read(_PACKED_BYTES):
        if rest := content.lstrip(b"\0\r\n"):
            file.seek(-len(rest), io.SEEK_CUR)
            return True
    return False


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


def stream_of(chunks: Iterator[bytes]) -> io.BufferedReader:
    """Return the chunks as a file that is read from front to back."""
    return io.BufferedReader(_Chunks(chunks), _CHUNK_BYTES // 16)


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(rest), len(buffer))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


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
