"""Lists the files in a zip or a tar archive."""

import contextlib
import functools
import tarfile
import types
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, BinaryIO, NamedTuple

from pipeline.sources import compression
from pipeline.sources.containers.unpacking import Room

ERRORS = (*compression.READ_ERRORS, zipfile.BadZipFile, tarfile.TarError, ValueError)

_CHUNK_BYTES = 2**20
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Headers hold a name, and tarfile reads one whole, whatever length it claims.
_MAX_HEADER_BYTES = 2**22


class Member(NamedTuple):
    """``chunks`` gives the content until the next member is asked for. A link has none."""

    name: str
    size: int
    chunks: Callable[[], Iterator[bytes]] | None


class Archive(NamedTuple):
    names: list[str]
    members: Iterable[Member]


def zip_archive(file: BinaryIO) -> Archive:
    archive = zipfile.ZipFile(file)

    def chunks(entry: zipfile.ZipInfo) -> Iterator[bytes]:
        if entry.flag_bits & _ENCRYPTED:
            raise OSError("it needs a password: unpack the archive first")
        try:
            yield from _chunks(archive.open(entry))
        except NotImplementedError as error:
            raise OSError(f"{error}: unpack the archive first") from error

    def member(entry: zipfile.ZipInfo) -> Member:
        is_link = (entry.external_attr >> 16) & 0o170000 == 0o120000
        content = None if is_link else functools.partial(chunks, entry)
        return Member(_zip_name(entry), entry.file_size, content)

    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    return Archive(list(map(_zip_name, entries)), map(member, entries))


def _zip_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def tar_archive(file: BinaryIO, room: Room) -> Archive:
    """A tar has no list of its names, so it is read twice. That tests its checksum too."""
    names, is_damaged = [], False
    content = room.counted(compression.chunks_of(file))
    try:
        for member in _tar_members(content):
            names.append(member.name)
        for _ in content:
            pass
    except ERRORS as error:  # the second reading reports it, in its place
        is_damaged = isinstance(error, compression.DamagedError)
    return Archive(names, _tar_members(compression.chunks_of(file, verified=is_damaged)))


class _Header(tarfile.TarInfo):
    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        """Left to itself, tarfile takes a header that is broken or cut off for the end."""
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(f"it is cut off or damaged ({error})") from error


def _tar_members(chunks: Iterator[bytes]) -> Iterator[Member]:
    allowed = _MAX_HEADER_BYTES

    def bounded() -> Iterator[bytes]:
        passed = 0
        for chunk in chunks:
            if (passed := passed + len(chunk)) > allowed:
                raise tarfile.ReadError("a member's header is too long")
            yield chunk

    content = compression.stream_of(bounded())
    # Unlike the stream's own read, read1 gives all that there is before the error for a cut.
    source: Any = types.SimpleNamespace(read=content.read1)
    with tarfile.open(fileobj=source, mode="r|", tarinfo=_Header) as archive:
        while entry := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]
            allowed = archive.offset + _MAX_HEADER_BYTES
            if not entry.isdir():
                is_plain = entry.isfile() and not entry.issparse()
                data = archive.extractfile(entry) if is_plain else None
                name = entry.name.removeprefix("./")
                yield Member(name, entry.size, functools.partial(_chunks, data) if data else None)


def _chunks(content: IO[bytes]) -> Iterator[bytes]:
    with content:
        yield from iter(lambda: content.read(_CHUNK_BYTES), b"")
