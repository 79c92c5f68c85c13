"""Reads a request's body as a run reads a file: a table, an archive or a saved page."""

import io
import json
from collections.abc import Iterator

from msgspec.structs import replace

from pipeline.service.replies import RefusedError
from pipeline.sources import compression
from pipeline.sources.detection import HEAD_BYTES, Refusal, format_of, is_table
from pipeline.sources.formats import read_file
from pipeline.sources.replay import replayed
from transforms.decode.envelopes import records_in
from transforms.message import Message
from transforms.settings import Settings

_TABLE_TYPES = ("text/csv", "text/tab-separated-values", "application/csv")
_FILES = ("warc", "parquet", "zip", "tar", "mhtml")
# All records of a request are in memory at once, and a small file can hold many large ones.
_TIMES_THE_LIMIT = 4


def uploaded_messages(
    body: bytes, content_type: str, settings: Settings, most: int
) -> list[Message] | None:
    """Return a file's messages, up to one more than ``most``, or None if the body is no such file.

    A file of which nothing can be read is refused.
    """
    name = "upload.csv" if content_type.lower().startswith(_TABLE_TYPES) else ""
    if not _is_a_file(name, body, settings):
        return None
    messages, room = [], _TIMES_THE_LIMIT * settings.max_record_bytes
    for message in _messages(name, body, settings):
        messages.append(message)
        if (room := room - len(message.payload or b"")) < 0:
            limit = _TIMES_THE_LIMIT * settings.max_record_bytes
            raise RefusedError(413, f"the file's records take over {limit:,} bytes: use a run")
        if len(messages) > most:
            break
    if not messages:
        raise RefusedError(422, "there is nothing to read")
    if len(messages) == 1 and (fault := messages[0].fault):
        raise RefusedError(422, fault)
    return messages


def refusal_of_file(body: bytes) -> RefusedError:
    """Say what a binary body is that cannot be read."""
    kind = format_of("", body)
    why = kind.cause if isinstance(kind, Refusal) else "not a record, a page, a PDF or a text"
    return RefusedError(422, why)


def _is_a_file(name: str, body: bytes, settings: Settings) -> bool:
    if compression.is_compressed(io.BytesIO(body)):
        return True
    kind = format_of(name, body, settings.fields)
    if kind == "csv" and not name:  # a list of URLs with no header may as well be a text
        return is_table(
            body[:HEAD_BYTES].decode(json.detect_encoding(body), "replace"), settings.fields
        )
    return kind == "csv" or kind in _FILES


def _messages(name: str, body: bytes, settings: Settings) -> Iterator[Message]:
    limit, mapped = settings.max_record_bytes, settings.fields
    for found in read_file(name, io.BytesIO(body), limit, mapped, _TIMES_THE_LIMIT * limit):
        if isinstance(found, Message):
            nameless = replace(found, place=replace(found.place, file=None))
            yield from records_in(replayed(nameless), mapped)
