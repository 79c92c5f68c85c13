"""Files on this machine, or wherever Beam's file systems reach."""

import contextlib
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, cast

from side_inputs.errors import CannotRunError

_EXTRAS = {"s3": "s3", "gs": "gcs"}


def is_remote(path: str) -> bool:
    return "://" in path


def joined(folder: str, name: str) -> str:
    return f"{folder.rstrip('/')}/{name}"


@contextlib.contextmanager
def file_errors(doing: str) -> Iterator[None]:
    """Turn the errors of any file system into a CannotRunError: "cannot ``doing``: why"."""
    try:
        yield
    except Exception as error:
        # The clients of object stores raise errors of their own, which share no base class.
        if not isinstance(error, OSError) and not type(error).__module__.startswith(
            ("apache_beam.io", "botocore", "google")
        ):
            raise
        why = getattr(error, "strerror", None) or getattr(error, "message", None) or error
        raise CannotRunError(f"cannot {doing}: {why}") from error


def file_system(path: str) -> Any:
    """Return Beam's file system for a path, or raise CannotRunError and name its extra."""
    from apache_beam.io.filesystems import FileSystems

    scheme = path.partition("://")[0]
    try:
        return FileSystems.get_filesystem(path)
    except ValueError as error:
        remedy = f": pip install 'newsprep[{_EXTRAS[scheme]}]'" if scheme in _EXTRAS else ""
        raise CannotRunError(f"no file system for {scheme}:// is installed{remedy}") from error


def names_in(folder: str) -> list[str]:
    """Return the names of a folder's files, sorted. A missing folder has none."""
    if not is_remote(folder):
        return sorted(os.listdir(folder)) if Path(folder).is_dir() else []  # noqa: PTH208
    (found,) = file_system(folder).match([joined(folder, "*")])
    return sorted(one.path.rpartition("/")[2] for one in found.metadata_list)


def open_to_read(path: str) -> BinaryIO:
    if not is_remote(path):
        return Path(path).open("rb")
    return cast(io.BufferedReader, file_system(path).open(path))
