"""Objects in S3 and GCS, through fsspec."""

import contextlib
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

import fsspec

from side_inputs.platform.cache import once_per_process
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.stored_file import StoredFile

_EXTRAS = {"s3": "s3", "gs": "gcs"}
_BUFFER_BYTES = 2**16
# Readers step back often, so the blocks that were fetched last are kept.
_READING = {"block_size": 2**22, "cache_type": "blockcache", "cache_options": {"maxblocks": 4}}
_PART_BYTES = 2**24
_CALLS_AT_ONCE = 16


def object_store(path: str) -> "ObjectStore":
    """Raise CannotRunError unless the path's bucket answers."""
    scheme, _, rest = path.partition("://")
    return _checked(scheme, rest.partition("/")[0])


@once_per_process
def _checked(scheme: str, bucket: str) -> "ObjectStore":
    if not (extra := _EXTRAS.get(scheme)):
        raise CannotRunError(
            f"{scheme}:// paths are not supported: name a file, or use s3:// or gs://"
        )
    try:
        files = fsspec.filesystem(scheme, use_listings_cache=False)
        with contextlib.suppress(PermissionError):  # rights may end at a prefix
            files.info(bucket)
    except ImportError as error:
        remedy = f'pip install "newsprep[{extra}]"'
        raise CannotRunError(f"{scheme}:// paths need the {extra} extra: {remedy}") from error
    except Exception as error:  # each store's client has errors of its own
        why = "there is no such bucket" if isinstance(error, FileNotFoundError) else error
        raise CannotRunError(f"cannot reach {scheme}://{bucket}: {why}") from error
    return ObjectStore(scheme, files)


@contextlib.contextmanager
def _errors(verb: str, path: str) -> Iterator[None]:
    """A store's fault stops the run. As an OSError it would count as damage to the file."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(2, "No such file or directory", path) from error
    except Exception as error:  # each store's client has errors of its own
        raise CannotRunError(f"cannot {verb} {path}: {error}") from error


class _Channel(io.RawIOBase):
    """An open object, with its errors translated."""

    def __init__(self, file: Any, verb: str, path: str) -> None:
        self._file = file
        self._doing = (verb, path)

    def readable(self) -> bool:
        return bool(self._file.readable())

    def seekable(self) -> bool:
        return self.readable()

    def writable(self) -> bool:
        return not self.readable()

    def tell(self) -> int:
        return int(self._file.tell())

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._file.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        with _errors(*self._doing):
            return int(self._file.readinto(buffer))

    def write(self, content: Any) -> int:
        with _errors(*self._doing):
            return int(self._file.write(content))

    def close(self) -> None:
        super().close()
        with _errors(*self._doing):
            self._file.close()


class ObjectStore:
    """An object appears whole when it is closed, so nothing needs a draft or a sync."""

    def __init__(self, scheme: str, files: Any) -> None:
        self._scheme = scheme
        self._files = files

    def open(self, path: str) -> BinaryIO:
        with _errors("read", path):
            file = self._files.open(path, "rb", **_READING)
        return io.BufferedReader(_Channel(file, "read", path), _BUFFER_BYTES)

    def read(self, path: str) -> bytes:
        with _errors("read", path):
            return bytes(self._files.cat_file(path))

    def read_range(self, path: str, start: int, size: int) -> bytes:
        with _errors("read", path):
            return bytes(self._files.cat_file(path, start=start, end=start + size)) if size else b""

    def create(self, path: str) -> BinaryIO:
        with _errors("write", path):
            file = self._files.open(path, "wb", block_size=_PART_BYTES)
        return io.BufferedWriter(_Channel(file, "write", path), _BUFFER_BYTES)

    def write(self, path: str, content: bytes) -> None:
        with _errors("write", path):
            self._files.pipe_file(path, content)

    def find(self, path: str) -> list[StoredFile]:
        """Return the object at a path, or all that are under it."""
        return self._listed(path, lambda: self._files.find(path, detail=True).values())

    def match(self, pattern: str) -> list[StoredFile]:
        return self._listed(pattern, lambda: self._files.glob(pattern, detail=True).values())

    def names(self, folder: str) -> list[str]:
        return list(self.sizes(folder))

    def sizes(self, folder: str) -> dict[str, int]:
        files = self._listed(folder, lambda: self._files.ls(folder, detail=True))
        inside = (file for file in files if file.path != folder)
        return {file.path.rpartition("/")[2]: file.size for file in inside}

    def make_folder(self, folder: str) -> None:
        """An object store has none."""

    # fsspec's own calls for many files would take a bracket in a name for a glob.
    def move(self, moves: Sequence[tuple[str, str]]) -> None:
        self._each("write", self._files.cp_file, moves)
        self.remove([source for source, _ in moves])

    def remove(self, paths: Sequence[str]) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._each("delete", self._files.rm_file, [(path,) for path in paths])

    def remove_folder(self, folder: str) -> None:
        self.remove([file.path for file in self.find(folder)])

    def _each(self, verb: str, call: Callable[..., None], paths: Sequence[tuple[str, ...]]) -> None:
        with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
            for these, done in [(these, pool.submit(call, *these)) for these in paths]:
                with _errors(verb, these[-1]):
                    done.result()

    def _listed(self, path: str, entries: Callable[[], Any]) -> list[StoredFile]:
        with contextlib.suppress(FileNotFoundError), _errors("list", path):
            files = (one for one in entries() if one["type"] == "file" and one["name"][-1] != "/")
            return sorted(map(self._stored, files))
        return []

    def _stored(self, entry: Mapping[str, Any]) -> StoredFile:
        changed = entry.get("LastModified") or entry["mtime"]  # in S3, and in GCS
        path = f"{self._scheme}://{entry['name']}"
        return StoredFile(path, entry["size"], int(changed.timestamp()))
