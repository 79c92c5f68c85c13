"""Reads the user's inputs as messages, from first to last."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pipeline.sources.formats import read_file
from pipeline.sources.listing import describe_left_out, list_inputs
from pipeline.sources.replay import FetchFromKafka, Found, with_replays
from side_inputs.platform.storage.paths import storage_of
from transforms.decode.fields import encodable
from transforms.decode.names import Mapped
from transforms.message import Message, Place
from transforms.settings import Settings

log = logging.getLogger("newsprep")


def read_as_stored(path: str, limit: int, mapped: Mapped = ()) -> Iterator[Found]:
    """Yield what a file holds. If it cannot be opened, that is a message with a fault."""
    name = encodable(path)  # a file's name need not be UTF-8, but a place must
    try:
        with storage_of(path).open(path) as file:
            yield from read_file(name, file, limit, mapped)
    except OSError as error:
        fault = f"the file cannot be read: {error.strerror or error}"
        yield Message(None, Place(name, onwards=True), fault=fault)


def read_input(
    path: str, limit: int, fetch: FetchFromKafka | None = None, mapped: Mapped = ()
) -> Iterator[Found]:
    """Yield what a file holds, with stored failures replayed."""
    read = partial(read_as_stored, limit=limit, mapped=mapped)
    return with_replays(read(path), read, fetch, mapped)


def messages_in(
    names: Iterable[str | Path], limit: int = Settings().max_record_bytes, mapped: Mapped = ()
) -> Iterator[Message]:
    """Yield the messages of files, folders and globs, in order. ``mapped`` is ``--field``."""
    files, left_out = list_inputs(names)
    for line in describe_left_out(left_out):
        log.info("%s", line)
    found = (one for file in files for one in read_input(file.path, limit, None, mapped))
    return (one for one in found if isinstance(one, Message))
