"""Cuts one file into pieces of about a given weight, each when it is wanted."""

import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import BinaryIO, NamedTuple

from pipeline.sources import compression
from pipeline.sources.detection import format_of
from pipeline.sources.formats import read_file
from pipeline.sources.json_records import LAYOUT_BYTES, is_plain_lines
from pipeline.sources.pieces import Piece, spool
from pipeline.sources.warc_frames import has_a_member_for_each, next_boundary
from pipeline.sources.weights import COMPRESSION_RATIO, record_weight
from side_inputs.platform.storage.stored_file import StoredFile
from transforms.decode.fields import encodable
from transforms.settings import Settings

_READ_BYTES = 2**20
# If an estimate is too low, the rest of the file still counts for something.
_MOST_BY_ESTIMATE = 0.95

# Gives the path of a new spool, and the file opened for writing.
NewSpool = Callable[[], AbstractContextManager[tuple[str, BinaryIO]]]


class Cut(NamedTuple):
    """``size`` is how much of the file was passed."""

    piece: Piece
    size: int
    weight: int


class Cutter:
    """Cuts one open file from front to back. The same weights give the same pieces."""

    def __init__(self, stored: StoredFile, file: BinaryIO, settings: Settings, weight: int) -> None:
        """``weight`` is the estimate for the whole file."""
        self.is_done = False
        self._stored = stored
        self._file = file
        self._record_weight = record_weight(settings)
        self._estimate, self._passed = weight, 0
        name, mapped = encodable(stored.path), settings.fields
        self._records = read_file(name, file, settings.max_record_bytes, mapped)
        self._at, self._line = 0, 1
        head, _ = compression.peek(compression.chunks_of(file), LAYOUT_BYTES)
        self._is_packed = compression.is_compressed(file)
        kind = format_of(stored.path, head, mapped)
        # How far these are read cannot be told from the position in them.
        self._is_read_in_order = kind not in ("parquet", "zip", "tar")
        if kind == "warc":
            self._kind = "warc" if has_a_member_for_each(file) else "spool"
        elif kind == "json":
            self._kind = "lines" if not self._is_packed and is_plain_lines(head) else "spool"
        else:
            self._kind = "spool" if kind in ("csv", "parquet", "zip", "tar") else "whole"
        file.seek(0)

    def cut(self, weight: int, new_spool: NewSpool) -> Cut:
        """Return the next piece, of at least one record if any is left."""
        if self._kind == "lines":
            return self._lines(weight)
        if self._kind == "warc":
            return self._members(weight)
        if self._kind == "spool":
            return self._spool(weight, new_spool)
        self.is_done, size = True, self._stored.size
        return Cut(Piece(self._stored.path), size, size + self._record_weight)

    def _lines(self, wanted: int) -> Cut:
        start, first, size = self._at, self._line, self._stored.size
        weight = 0
        while part := self._file.readline(min(_READ_BYTES, size - self._at)):
            self._at += len(part)
            weight += len(part)
            if part.endswith(b"\n"):
                self._line += 1
                weight += self._record_weight
                if weight >= wanted:
                    break
        else:
            self._at = size  # if the file has become shorter, the piece's reader says so
        self.is_done = self._at == size
        piece = Piece(self._stored.path, "lines", start, self._at, first)
        return Cut(piece, self._at - start, weight)

    def _members(self, wanted: int) -> Cut:
        start, size = self._at, self._stored.size
        ratio = COMPRESSION_RATIO if self._is_packed else 1
        self._at = next_boundary(self._file, start, start + max(1, wanted // ratio), size)
        self.is_done = self._at == size
        piece = Piece(self._stored.path, "warc", start, None if self.is_done else self._at)
        return Cut(piece, self._at - start, (self._at - start) * ratio)

    def _spool(self, wanted: int, new_spool: NewSpool) -> Cut:
        start, weight = self._at, 0
        self.is_done = True
        with new_spool() as (path, file), contextlib.suppress(StopIteration):
            while weight < wanted:
                weight += spool(next(self._records), file) + self._record_weight
            self.is_done = False
        self._passed += weight
        self._at = self._stored.size if self.is_done else max(start, self._position())
        return Cut(Piece(path, "spool"), self._at - start, weight)

    def _position(self) -> int:
        if self._is_read_in_order:
            return self._file.tell()
        return int(self._stored.size * min(_MOST_BY_ESTIMATE, self._passed / self._estimate))
