"""Reads the user's inputs as messages, from first to last."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pipeline.sources.formats import read_file
from pipeline.sources.listing import list_inputs
from pipeline.sources.replay import FetchFromKafka, Found, with_replays
from side_inputs.storage.paths import storage_of
from transforms.decode.fields import encodable
from transforms.message import Message, Place
from transforms.settings import Settings


class Inputs(NamedTuple):
    """Absolute paths, each once, and how many files in the folders are of other formats."""

    files: list[str]
    ignored: int


def find_inputs(names: Iterable[str | Path]) -> Inputs:
    """Expand files, folders and globs. One that gives nothing to read is an error."""
    files, ignored = list_inputs(names)
    return Inputs([file.path for file in files], ignored)


def read_as_stored(path: str, limit: int) -> Iterator[Found]:
    """Yield what a file holds. If it cannot be opened, that is a message with a fault."""
    name = encodable(path)  # a file's name need not be UTF-8, but a place must
    try:
        with storage_of(path).open(path) as file:
            yield from read_file(name, file, limit)
    except OSError as error:
        fault = f"the file cannot be read: {error.strerror or error}"
        yield Message(None, Place(name, onwards=True), fault=fault)


def read_input(path: str, limit: int, fetch: FetchFromKafka | None = None) -> Iterator[Found]:
    """Yield what a file holds, with stored failures replayed."""
    read = partial(read_as_stored, limit=limit)
    return with_replays(read(path), read, fetch)


def messages_in(
    names: Iterable[str | Path], limit: int = Settings().max_record_bytes
) -> Iterator[Message]:
    """Yield the messages of files, folders and globs, in order."""
    files = find_inputs(names).files
    return (one for path in files for one in read_input(path, limit) if isinstance(one, Message))
