"""Reads a file with the reader of its format."""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO, Literal, NamedTuple, cast

from pipeline.sources import compression
from pipeline.sources.containers import members, office
from pipeline.sources.containers.archives import Found, archive_messages
from pipeline.sources.containers.mhtml import mhtml_message
from pipeline.sources.containers.unpacking import (
    MAX_DEPTH,
    Room,
    TooMuchError,
    most_unpacked,
    unpacked,
)
from pipeline.sources.detection import HEAD_BYTES, Refusal, format_of, refusal
from pipeline.sources.json_records import json_messages
from pipeline.sources.tables.delimited import csv_messages
from pipeline.sources.warc import warc_messages
from transforms.decode.names import Mapped
from transforms.message import Capture, Message, Place, too_large


def read_file(
    path: str, file: BinaryIO, limit: int, mapped: Mapped = (), at_most: int | None = None
) -> Found:
    """Yield all that an open file holds. What cannot be read is a message with a fault.

    With ``at_most``, it may unpack to no more bytes than that, whatever its format.
    """
    room = Room(at_most or most_unpacked(file.seek(0, io.SEEK_END), limit))
    return _Reader(limit, mapped, room, bool(at_most)).read(path, file)


class _Reader(NamedTuple):
    limit: int
    mapped: Mapped
    room: Room
    counts_all: bool
    depth: int = 0

    def read(self, path: str, file: BinaryIO) -> Found:
        try:
            yield from self._read(path, file)
        except TooMuchError as error:
            yield _refused(path, f"the file cannot be unpacked: {error}")

    def _read(self, path: str, file: BinaryIO) -> Found:
        is_packed = compression.is_compressed(file)
        head, chunks = compression.peek(compression.chunks_of(file), HEAD_BYTES)
        kind = format_of(path, head, self.mapped)
        if isinstance(kind, Refusal):
            yield _refused(path, kind.cause)
        elif kind in ("html", "pdf"):
            yield _document(path, chunks, kind, self.limit)
        elif kind == "mhtml":
            yield mhtml_message(path, chunks, self.limit)
        elif is_packed and (kind in ("zip", "parquet") or self.counts_all):
            yield from self._unpacked(path, chunks)
        elif kind in ("zip", "tar"):
            yield from self._archive(path, file, kind)
        elif kind == "warc":
            buffered = file if hasattr(file, "peek") else io.BufferedReader(cast(Any, file))
            yield from warc_messages(path, buffered, self.limit)
        elif kind == "csv":
            yield from csv_messages(Place(path), file, self.limit, self.mapped)
        elif kind == "parquet":
            from pipeline.sources.tables.parquet import parquet_messages  # slow to import

            yield from parquet_messages(Place(path), file, self.limit, self.mapped)
        else:
            yield from json_messages(path, compression.chunks_of(file, verified=True), self.limit)

    def _unpacked(self, path: str, chunks: Iterator[bytes]) -> Found:
        try:
            with unpacked(self.room.counted(chunks)) as file:
                if compression.is_compressed(file):
                    raise OSError("it is compressed twice")
                yield from self.read(path, file)
        except compression.READ_ERRORS as error:
            yield _refused(path, f"the file cannot be unpacked: {error}")

    def _archive(self, path: str, file: BinaryIO, kind: str) -> Found:
        try:
            is_zip = kind == "zip"
            archive = members.zip_archive(file) if is_zip else members.tar_archive(file, self.room)
        except (*members.ERRORS, NotImplementedError) as error:
            yield _refused(path, f"the zip archive or workbook is cut off or damaged: {error}")
            return
        if is_zip and office.is_workbook(archive.names):
            from pipeline.sources.tables.excel import excel_messages  # slow to import

            self.room.take(sum(member.size for member in archive.members))
            yield from excel_messages(Place(path), file, self.limit, self.mapped)
        elif is_zip and (what := office.other_document(archive.names)):
            yield _refused(path, refusal(what).cause)
        elif self.depth == MAX_DEPTH:
            yield _refused(path, f"archives are nested over {MAX_DEPTH} deep: unpack the outer one")
        else:
            inner = self._replace(depth=self.depth + 1)
            yield from archive_messages(path, archive, inner.read, self.room if is_zip else None)


def _refused(path: str, cause: str) -> Message:
    return Message(None, Place(path, onwards=True), fault=cause)


def _document(
    path: str, chunks: Iterator[bytes], kind: Literal["html", "pdf"], limit: int
) -> Message:
    content = bytearray()
    try:
        for chunk in chunks:
            content += chunk
            if len(content) > limit:
                return Message(None, Place(path), fault=too_large(None, limit))
    except compression.READ_ERRORS as error:
        return Message(None, Place(path), fault=f"the file cannot be read: {error}")
    return Message(bytes(content), Place(path), Capture(kind))
