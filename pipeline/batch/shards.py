"""Cuts the inputs into shards: the units that a worker takes, and that a kill can lose."""

import contextlib
import functools
import json
import os
import uuid
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pipeline.sources.cutting import Cut, Cutter
from pipeline.sources.pieces import Piece
from pipeline.sources.suffixes import format_named
from pipeline.sources.weights import (
    COMPRESSION_RATIO,
    WEIGHT_A_SECOND,
    record_weight,
    unpacked_size,
    weights_of,
)
from side_inputs.platform.storage.paths import file_errors, joined, storage_of
from side_inputs.platform.storage.stored_file import StoredFile
from transforms.settings import Settings

# Each shard is a pipeline's run and a file of results, so shards grow with what is done: a kill
# loses a third of it at most. Towards the end they shrink, so that all workers finish together.
_FIRST_WEIGHT = 8 * WEIGHT_A_SECOND
_LARGEST_WEIGHT = 60 * WEIGHT_A_SECOND
_SMALLEST_WEIGHT = WEIGHT_A_SECOND
# What is left is not worth a shard of its own unless it is half as large as the one before.
_STRETCH = 1.5
_SHARE_OF_DONE = 0.5
_LEAST_RECORD_BYTES = 200


class Shard(NamedTuple):
    number: int
    cuts: tuple[Cut, ...]

    @property
    def size(self) -> int:
        return sum(cut.size for cut in self.cuts)

    @property
    def weight(self) -> int:
        return sum(cut.weight for cut in self.cuts)

    @property
    def spools(self) -> list[str]:
        return [cut.piece.path for cut in self.cuts if cut.piece.kind == "spool"]


def pack_shards(shards: Sequence[Shard]) -> bytes:
    return json.dumps(shards).encode()  # unlike msgspec, it takes a path that is not UTF-8


def unpack_shards(content: bytes) -> list[Shard]:
    return [
        Shard(number, tuple(Cut(Piece(*piece), size, weight) for piece, size, weight in cuts))
        for number, cuts in json.loads(content)
    ]


class Sharder:
    """The same files, settings and ``spread`` give the same shards, whichever are ``done``."""

    def __init__(self, files: Sequence[StoredFile], settings: Settings) -> None:
        self._files = files
        self._settings = settings
        self._each = record_weight(settings)
        self._weights = weights_of(files, self._each)
        self.weight = sum(self._weights)

    def shards(self, spread: int, done: Container[int], spools: str) -> Iterator[Shard]:
        """Yield those that are not done. Any spools of theirs are in the folder ``spools``."""
        number, passed, left = 0, 0, float(self.weight)
        cuts: list[Cut] = []
        room = self._wanted(spread, passed, left)
        for file, weight in zip(self._files, self._weights, strict=True):
            with contextlib.ExitStack() as stack:
                is_large = self._may_overflow(file, weight, room)
                cutter = self._cutter(file, weight, stack) if is_large else None
                is_done = False
                while not is_done:
                    new_spool = functools.partial(_new_spool, None if number in done else spools)
                    whole = Cut(Piece(file.path), file.size, weight)
                    cuts.append(cut := cutter.cut(room, new_spool) if cutter else whole)
                    is_done = not cutter or cutter.is_done
                    left -= weight * cut.size / max(1, file.size)
                    passed += cut.weight
                    if (room := room - cut.weight) <= 0:
                        yield from () if number in done else [Shard(number, tuple(cuts))]
                        number, cuts, room = number + 1, [], self._wanted(spread, passed, left)
        if cuts and number not in done:
            yield Shard(number, tuple(cuts))

    def _may_overflow(self, file: StoredFile, weight: int, room: int) -> bool:
        """The estimate is not relied on for lines, which are cheap to count, or for an archive."""
        kind = format_named(file.path)
        is_lines = kind == "json" and unpacked_size(file) == file.size
        size = file.size * (COMPRESSION_RATIO if kind in ("zip", "tar", "excel") else is_lines)
        most = size * self._each // _LEAST_RECORD_BYTES
        return file.size > 0 and max(weight, most) > room

    def _cutter(self, file: StoredFile, weight: int, stack: contextlib.ExitStack) -> Cutter:
        with file_errors(f"read {file.path}"):
            content = stack.enter_context(storage_of(file.path).open(file.path))
            return Cutter(file, content, self._settings, weight)

    def _wanted(self, spread: int, passed: int, left: float) -> int:
        grown = min(_LARGEST_WEIGHT, max(_FIRST_WEIGHT, passed * _SHARE_OF_DONE / spread))
        if spread == 1:
            return int(grown * (_STRETCH if left < grown * _STRETCH else 1))
        smallest = min(_SMALLEST_WEIGHT, self.weight / spread)
        return max(1, int(min(grown, max(smallest, left / (2 * spread)))))


@contextlib.contextmanager
def _new_spool(folder: str | None) -> Iterator[tuple[str, BinaryIO]]:
    """To resume, what is done is unpacked again and dropped, which is far quicker than the work."""
    if folder is None:
        with Path(os.devnull).open("wb") as nowhere:
            yield os.devnull, nowhere
        return
    path = joined(folder, f"{uuid.uuid4().hex}.spool")
    with storage_of(path).create(path) as file:
        yield path, file
