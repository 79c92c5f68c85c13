"""Cuts a WARC into records, and finds the next one after damage.

fastwarc's own iterator ends or skips without a word on some kinds of damage, and every byte has
to be accounted for. So it is given whole records only.
"""

import io
import itertools
import re
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from pipeline.sources import arc
from pipeline.sources.compression import (
    GZIP_MAGIC,
    READ_ERRORS,
    ZSTD_MAGIC,
    Member,
    skip_frame,
    verify_member,
    warc_dictionary,
)
from transforms.message import Message, Place

WARC_MAGIC = b"WARC/"
# Sites send long cookies and security policies, but nothing near this.
MAX_HEADER_BYTES = 2**20

_READ_BYTES = 2**16
# An archive may hold a download of another, whose members look like its own. But gzip and zstd
# break what they store unchanged into blocks of at most 128 KB, so a longer chain is not inside.
_CHAIN_BYTES = 2**17
_MEMBER_START = re.compile(b"|".join(map(re.escape, (GZIP_MAGIC, ZSTD_MAGIC))))
_ANY_START = re.compile(b"|".join((_MEMBER_START.pattern, WARC_MAGIC, arc.RECORD_START)))
_VERSION_LINE = re.compile(rb"WARC/\d\.\d+\r?\n")
_CONTENT_LENGTH = re.compile(rb"^content-length:[ \t]*(\d{1,18})\s*$", re.I | re.M)


class Frame(NamedTuple):
    """A record's bytes. Of one past the limit, only the start is kept."""

    content: bytes
    place: Place


def frames_of(
    path: str, file: BinaryIO, limit: int, start: int = 0, end: int | None = None
) -> Iterator[Frame | Message]:
    """Yield every readable record, and one message with a fault for each damaged stretch.

    ``start`` and ``end`` come from ``next_boundary``.
    """
    size = file.seek(0, io.SEEK_END) if end is None else end
    offset, dictionary = start, warc_dictionary(file)
    damage: tuple[Place, str] | None = None
    while offset < size:
        place = Place(path, offset=offset)
        try:
            for content in _records_at(file, offset, limit, dictionary):
                if damage:
                    yield _damaged(*damage, end=offset)
                    damage = None
                yield Frame(content, place)
                place = Place(path, offset=offset, item=(place.item or 1) + 1)
            offset = file.tell()
        except READ_ERRORS as error:
            damage = damage or (place, str(error))
            # What a member stores unchanged looks like a record, but has failed its checksum.
            starts = _MEMBER_START if _is_member(file, damage[0].offset or 0) else _ANY_START
            offset = _next_start(file, offset + 1, starts) or size
    if damage:
        yield _damaged(*damage, end=end)


def has_a_member_for_each(file: BinaryIO) -> bool:
    """Say whether an archive can be entered midway: not so one that was compressed as a whole."""
    first_two = itertools.islice(frames_of("", file, 0), 2)
    return not any(frame.place.item for frame in first_two)


def next_boundary(file: BinaryIO, known: int, wanted: int, end: int) -> int:
    """Return a record's offset at or after ``wanted``, else ``end``. One starts at ``known``."""
    if wanted >= end:
        return end
    if not _is_member(file, known):
        # Nothing tells a plain record from one that is quoted in another, but the way there.
        frames = (one for one in frames_of("", file, 0, known, end) if isinstance(one, Frame))
        offsets = (frame.place.offset or 0 for frame in frames if not frame.place.item)
        return next((offset for offset in offsets if offset >= wanted), end)
    offset, dictionary = _next_start(file, wanted), warc_dictionary(file)
    while offset is not None and offset < end:
        if _starts_a_chain(file, offset, dictionary):
            return offset
        offset = _next_start(file, offset + 1)
    return end


def _is_member(file: BinaryIO, offset: int) -> bool:
    file.seek(offset)
    return file.read(4).startswith((GZIP_MAGIC, ZSTD_MAGIC))


def _starts_a_chain(file: BinaryIO, start: int, dictionary: Any) -> bool:
    offset, size = start, file.seek(0, io.SEEK_END)
    try:
        while offset < size and offset - start <= _CHAIN_BYTES:
            records = _records_at(file, offset, 0, dictionary)
            if not _is_member(file, offset) or not sum(1 for _ in records):
                return False
            offset = file.tell()
    except READ_ERRORS:
        return False
    return True


def _records_at(file: BinaryIO, offset: int, limit: int, dictionary: Any) -> Iterator[bytes]:
    """Yield the plain record at an offset, or those of the compressed member there."""
    file.seek(offset)
    magic = file.read(4)
    file.seek(offset)
    if not magic.startswith((GZIP_MAGIC, ZSTD_MAGIC)):
        if not skip_frame(file):
            yield _record(file, limit)
        return
    member = io.BufferedReader(Member(file, dictionary), _READ_BYTES)
    # The checksum comes after the last record. With no limit, only places are asked for.
    is_verified = not limit
    while member.peek(1):
        content = _record(member, limit)
        if not is_verified and member.peek(1):
            verify_member(file, offset, dictionary)
        is_verified = True
        yield content


def _record(stream: Any, limit: int) -> bytes:
    first = stream.readline(arc.MAX_LINE_BYTES)
    head = bytearray(first if _VERSION_LINE.fullmatch(first) else arc.warc_header(first) or b"")
    if not head:
        raise OSError("no record starts here")
    while not head.endswith((b"\n\r\n", b"\n\n")):
        line = stream.readline(MAX_HEADER_BYTES)
        head += line
        if len(head) > MAX_HEADER_BYTES or not line or _VERSION_LINE.search(line):
            raise OSError("a record's header is cut off")
    if not (length := _CONTENT_LENGTH.search(head)):
        raise OSError("a record has no Content-Length")
    size = int(length[1])
    block: bytes = stream.read(min(size, limit + MAX_HEADER_BYTES))
    left = size - len(block)
    while left and (passed := len(stream.read(min(left, _READ_BYTES)))):
        left -= passed
    if left:
        raise EOFError("the file ends inside a record")
    # Writers of ARC differ on whether the first record's length takes in the blank line after it.
    if stream.peek(1)[:1] not in (b"", b"\r", b"\n") and not first.startswith(arc.ARC_MAGIC):
        raise OSError("a record is not as long as its Content-Length says")
    # Looking past the blank lines also reaches the end of a member, and so its checksum.
    while stream.peek(1)[:1] in (b"\r", b"\n"):
        stream.read(1)
    return bytes(head) + block


def _next_start(
    file: BinaryIO, start: int, starts: re.Pattern[bytes] = _MEMBER_START
) -> int | None:
    for offset in itertools.count(start, _READ_BYTES):
        file.seek(offset)
        if not (content := file.read(_READ_BYTES + arc.START_BYTES)):
            break
        if found := starts.search(content):
            return offset + found.start()
    return None


def _damaged(start: Place, cause: str, end: int | None) -> Message:
    extent = f"from byte {start.offset} to {'its end' if end is None else f'byte {end}'}"
    place = Place(start.file, item=start.item, offset=start.offset, onwards=True, end=end)
    return Message(None, place, fault=f"the WARC is damaged {extent}: {cause}")
