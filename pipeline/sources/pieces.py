"""A piece of an input file, which one worker reads without reading the rest."""

import io
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO, Literal, NamedTuple

import msgspec

from pipeline.sources.formats import read_file
from pipeline.sources.inputs import read_as_stored
from pipeline.sources.json_records import line_messages
from pipeline.sources.replay import FetchFromKafka, Found, with_replays
from pipeline.sources.warc import warc_messages
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import storage_of
from transforms.decode.fields import encodable
from transforms.decode.names import Mapped

_CHUNK_BYTES = 2**20
_LENGTH = struct.Struct("<Q")


class Piece(NamedTuple):
    """The bytes of ``path`` from ``start`` to ``end``. Of ``lines``, the first is number ``line``.

    A ``spool`` is a file of our own, with records copied from one that cannot be entered midway.
    """

    path: str
    kind: Literal["whole", "lines", "warc", "spool"] = "whole"
    start: int = 0
    end: int | None = None
    line: int = 1


def spool(found: Found, file: BinaryIO) -> int:
    """Add a record to a spool, and return the bytes that it takes."""
    content = msgspec.msgpack.encode(found)
    return file.write(_LENGTH.pack(len(content))) + file.write(content)


def read_piece(
    piece: Piece,
    limit: int,
    fetch: FetchFromKafka | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
    mapped: Mapped = (),
) -> Iterator[Found]:
    """Yield what a piece holds, with stored failures replayed, and report the part that is read."""

    def read() -> Iterator[Found]:
        try:
            with storage_of(piece.path).open(piece.path) as file:
                end = file.seek(0, io.SEEK_END) if piece.end is None else piece.end
                file.seek(piece.start)
                for found in _read(piece, file, end, limit, mapped):
                    on_progress((file.tell() - piece.start) / max(1, end - piece.start))
                    yield found
        except OSError as error:
            # It was there when the run began, so the disk has gone, or this worker cannot see it.
            cause = error.strerror or error
            raise CannotRunError(f"cannot read {encodable(piece.path)}: {cause}") from error

    return with_replays(read(), partial(read_as_stored, limit=limit, mapped=mapped), fetch, mapped)


def _read(piece: Piece, file: BinaryIO, end: int, limit: int, mapped: Mapped) -> Iterator[Found]:
    name = encodable(piece.path)
    if piece.kind == "lines":
        return line_messages(name, _chunks(file, end), limit, piece.line)
    if piece.kind == "warc":
        return warc_messages(name, file, limit, piece.start, piece.end)
    return _spooled(file) if piece.kind == "spool" else read_file(name, file, limit, mapped)


def _chunks(file: BinaryIO, end: int) -> Iterator[bytes]:
    while (left := end - file.tell()) > 0:
        if not (chunk := file.read(min(left, _CHUNK_BYTES))):
            raise OSError("it has become shorter")
        yield chunk


def _spooled(file: BinaryIO) -> Iterator[Found]:
    decoder: msgspec.msgpack.Decoder[Found] = msgspec.msgpack.Decoder(Found)
    while length := file.read(_LENGTH.size):
        yield decoder.decode(file.read(*_LENGTH.unpack(length)))
