"""One way to reach a file, whether its path is on a disk or a URL such as ``s3://bucket/key``."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO, Protocol

from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.disk import Disk

_URL = re.compile(r"[a-zA-Z][-a-zA-Z0-9+.]+://")


class Storage(Protocol):
    """What has been written or moved when a method returns outlasts a power cut."""

    def open(self, path: str) -> BinaryIO:
        """Open a file to read and seek in. Raise FileNotFoundError if there is none."""

    def read(self, path: str) -> bytes:
        """Return one version of a file whole, even if it is being replaced."""

    def read_range(self, path: str, start: int, size: int) -> bytes:
        """Return some of a file's bytes, and fetch no others."""

    def create(self, path: str) -> AbstractContextManager[BinaryIO]:
        """Open a new file, in a folder that exists."""

    def write(self, path: str, content: bytes) -> None:
        """Create or replace a file, whole or not at all."""

    def names(self, folder: str) -> list[str]:
        """Return the names of the files in a folder, and none if there is no such folder."""

    def sizes(self, folder: str) -> dict[str, int]:
        """Return those names, each with the file's size."""

    def make_folder(self, folder: str) -> None: ...

    def move(self, moves: Sequence[tuple[str, str]]) -> None: ...

    def remove(self, paths: Sequence[str]) -> None:
        """Remove those of the files that exist."""

    def remove_folder(self, folder: str) -> None: ...


def is_url(path: str) -> bool:
    return _URL.match(path) is not None


def storage_of(path: str) -> Storage:
    if not is_url(path):
        return Disk()
    # Most runs are spared its import.
    from side_inputs.platform.storage.object_store import object_store

    return object_store(path)


def read_if_there(path: str) -> bytes | None:
    try:
        return storage_of(path).read(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def joined(folder: str, *names: str) -> str:
    return "/".join((folder.rstrip("/"), *names))


def whole_path(path: str | Path) -> str:
    """Return a path that means the same to a worker that has started in another folder."""
    return str(path).rstrip("/") if is_url(str(path)) else str(Path(path).expanduser().absolute())


@contextlib.contextmanager
def file_errors(doing: str) -> Iterator[None]:
    """Turn an OSError into a CannotRunError: "cannot ``doing``: why"."""
    try:
        yield
    except OSError as error:
        raise CannotRunError(f"cannot {doing}: {error.strerror or error}") from error
