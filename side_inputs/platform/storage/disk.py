"""Files on a disk. The libraries' local file systems never sync, and a mark must not lie."""

import contextlib
import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

_BUFFER_BYTES = 2**16


class Disk:
    def open(self, path: str) -> BinaryIO:
        return Path(path).open("rb", _BUFFER_BYTES)

    def read(self, path: str) -> bytes:
        return Path(path).read_bytes()

    def read_range(self, path: str, start: int, size: int) -> bytes:
        with Path(path).open("rb") as file:
            file.seek(start)
            return file.read(size)

    @contextlib.contextmanager
    def create(self, path: str) -> Iterator[BinaryIO]:
        # The descriptor is ours, so that it can be synced after a writer has closed the file.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
        try:
            with os.fdopen(descriptor, "wb", _BUFFER_BYTES, closefd=False) as file:
                yield file
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
        _sync(Path(path).parent)

    def write(self, path: str, content: bytes) -> None:
        draft = Path(path).with_name(f".{Path(path).name}.draft")
        try:
            with self.create(str(draft)) as file:
                file.write(content)
            self.move([(str(draft), path)])
        finally:
            draft.unlink(missing_ok=True)

    def names(self, folder: str) -> list[str]:
        try:
            with os.scandir(folder) as entries:
                return sorted(entry.name for entry in entries if not entry.is_dir())
        except (FileNotFoundError, NotADirectoryError):
            return []

    def sizes(self, folder: str) -> dict[str, int]:
        return {name: Path(folder, name).lstat().st_size for name in self.names(folder)}

    def make_folder(self, folder: str) -> None:
        path = Path(folder)
        missing = [one for one in (path, *path.parents) if not one.exists()]
        path.mkdir(parents=True, exist_ok=True)
        for made in missing:
            _sync(made.parent)

    def move(self, moves: Sequence[tuple[str, str]]) -> None:
        for source, target in moves:
            Path(source).replace(target)
        for folder in {Path(target).parent for _, target in moves}:
            _sync(folder)

    def remove(self, paths: Sequence[str]) -> None:
        for path in paths:
            Path(path).unlink(missing_ok=True)
        for folder in {Path(path).parent for path in paths}:
            _sync(folder)

    def remove_folder(self, folder: str) -> None:
        shutil.rmtree(folder, ignore_errors=True)


def _sync(folder: Path) -> None:
    """Make a folder's entries last, where its file system can."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except (FileNotFoundError, PermissionError):
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(descriptor)
