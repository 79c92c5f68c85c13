"""Objects in S3, GCS and whatever else Beam's ``FileSystems`` reaches."""

import contextlib
import glob
import io
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from apache_beam.io.filesystem import BeamIOError, CompressionTypes
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from side_inputs.cache import once_per_process
from side_inputs.errors import CannotRunError
from side_inputs.storage.buckets import check_bucket, s3_client
from side_inputs.storage.paths import StoredFile

_BUFFER_BYTES = 2**16
_AS_STORED: Any = CompressionTypes.UNCOMPRESSED  # we tell compression by content, not by name


def object_store(path: str) -> "ObjectStore":
    """Raise CannotRunError unless the path's bucket answers."""
    scheme, _, rest = path.partition("://")
    return _checked(scheme, rest.partition("/")[0])


@once_per_process
def _checked(scheme: str, bucket: str) -> "ObjectStore":
    FileSystems.set_options(PipelineOptions([]))  # outside a pipeline it has none, and needs some
    check_bucket(scheme, bucket)
    return ObjectStore()


@contextlib.contextmanager
def _errors(verb: str, path: str) -> Iterator[None]:
    """A store's fault stops the run. As an OSError it would count as damage to the file."""
    try:
        yield
    except (FileNotFoundError, CannotRunError):
        raise
    except Exception as error:  # each store's client has errors of its own
        details = error.exception_details if isinstance(error, BeamIOError) else None
        cause = next(iter(details.values())) if details else error
        if getattr(cause, "code", None) == 404:
            raise FileNotFoundError(2, "No such file or directory", path) from error
        cause = getattr(cause, "message", cause)
        raise CannotRunError(f"cannot {verb} {path}: {cause}") from error


class _Channel(io.RawIOBase):
    """One of Beam's open files, with its errors translated."""

    def __init__(self, file: Any, path: str, writes: bool) -> None:
        self._file = file
        self._path = path
        self._writes = writes
        self._position = 0

    def readable(self) -> bool:
        return not self._writes

    def seekable(self) -> bool:
        return not self._writes

    def writable(self) -> bool:
        return self._writes

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        with _errors("read", self._path):
            content = self._file.read(len(buffer))
        buffer[: len(content)] = content
        self._position += len(content)
        return len(content)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with _errors("read", self._path):
            self._position = int(self._file.seek(offset, whence))
        return self._position

    def write(self, content: Any) -> int:
        with _errors("write", self._path):
            self._file.write(bytes(content))
        self._position += len(content)
        return len(content)

    def close(self) -> None:
        if not self.closed:
            super().close()
            with _errors("write" if self._writes else "read", self._path):
                self._file.close()


class ObjectStore:
    """An object appears whole when it is closed, so nothing needs a draft or a sync."""

    def open(self, path: str) -> BinaryIO:
        with _errors("read", path):
            file = FileSystems.open(path, compression_type=_AS_STORED)
        return io.BufferedReader(_Channel(file, path, writes=False), _BUFFER_BYTES)

    def create(self, path: str) -> BinaryIO:
        with _errors("write", path):
            file = FileSystems.create(path, compression_type=_AS_STORED)
        return io.BufferedWriter(_Channel(file, path, writes=True), _BUFFER_BYTES)

    def write(self, path: str, content: bytes) -> None:
        if content or not path.startswith("s3://"):
            with self.create(path) as file:
                file.write(content)
            return
        # Beam writes to S3 in parts, and S3 refuses an upload that has none.
        bucket, _, key = path.removeprefix("s3://").partition("/")
        with _errors("write", path):
            s3_client().put_object(Bucket=bucket, Key=key, Body=b"")

    def match(self, pattern: str) -> list[StoredFile]:
        """Return the objects that a glob matches. Only ``**`` reaches past a slash."""
        with _errors("list", pattern):
            found = FileSystems.match([pattern])[0].metadata_list
        files = (one for one in found if not one.path.endswith("/"))
        return sorted(
            StoredFile(one.path, one.size_in_bytes, int(one.last_updated_in_seconds))
            for one in files
        )

    def names(self, folder: str) -> list[str]:
        return [file.path.rpartition("/")[2] for file in self.match(f"{glob.escape(folder)}/*")]

    def make_folder(self, folder: str) -> None:
        """An object store has none."""

    def move(self, moves: Sequence[tuple[str, str]]) -> None:
        if moves:
            with _errors("write", moves[0][1]):
                FileSystems.rename([source for source, _ in moves], [to for _, to in moves])

    def remove(self, paths: Sequence[str]) -> None:
        if paths:
            with contextlib.suppress(FileNotFoundError), _errors("delete", paths[0]):
                FileSystems.delete(list(paths))

    def remove_folder(self, folder: str) -> None:
        self.remove([file.path for file in self.match(f"{glob.escape(folder)}/**")])
