"""Reads a request's body within limits, and cuts it into the messages that the stages take."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request

from pipeline.service.replies import RefusedError
from pipeline.service.uploads import uploaded_messages
from pipeline.sources.replay import replayed
from transforms.decode.envelopes import records_in
from transforms.decode.names import Mapped
from transforms.decode.raw import as_payload, parse_json
from transforms.message import Message, Place, too_large
from transforms.record import BadRecordError
from transforms.settings import Settings

# A request holds one of a few threads until its last record is done. More belong in a batch run.
MAX_RECORDS = 1000
# A client that sends nothing for this long has gone, and its half of a body is let go.
_SILENCE_SECONDS = 60


async def read_body(request: Request, limit: int) -> bytes:
    """Return the body, or refuse it as soon as it is known to be over ``limit`` bytes."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise RefusedError(413, too_large(int(declared), limit))
    body = bytearray()
    try:
        async with asyncio.timeout(_SILENCE_SECONDS) as silence:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise RefusedError(413, too_large(None, limit))
                silence.reschedule(asyncio.get_running_loop().time() + _SILENCE_SECONDS)
    except (TimeoutError, ClientDisconnect) as error:
        raise RefusedError(400, "the body did not arrive whole") from error
    return bytes(body)


def parsed(body: bytes) -> Any:
    """Parse JSON whatever the Content-Type says, as FANDANGO does, or refuse it with 400."""
    try:
        return parse_json(body)
    except BadRecordError as error:
        raise RefusedError(400, str(error)) from error


def encoded(value: Any) -> bytes:
    """Turn parsed JSON back into a payload."""
    try:
        return as_payload(value)
    except RecursionError as error:
        raise RefusedError(400, "invalid JSON: nested too deeply") from error


def listed_messages(body: bytes, mapped: Mapped = ()) -> list[Message] | None:
    """Return a message for each record of a list, bare or in an envelope, or None for no list."""
    if body[:64].lstrip().startswith(b"{"):
        records = records_in(Message(body), mapped)
        return _numbered([one.payload for one in records]) if records[0].place.within else None
    items: list[Any]
    try:
        items = msgspec.json.decode(body, type=list[msgspec.Raw])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        if not isinstance(items := parsed(body), list):
            return None
    return _numbered(items, lambda one: bytes(one) if type(one) is msgspec.Raw else encoded(one))


def file_messages(body: bytes, content_type: str, settings: Settings) -> list[Message] | None:
    """Return a message for each record of a table or an archive, or None for any other body."""
    messages = uploaded_messages(body, content_type, settings, MAX_RECORDS)
    if messages and len(messages) > MAX_RECORDS:
        raise RefusedError(413, f"file too long: over {MAX_RECORDS:,} records, for one request")
    return messages


def _numbered(items: list[Any], payload_of: Callable[[Any], bytes] = bytes) -> list[Message]:
    if len(items) > MAX_RECORDS:
        count = f"{len(items):,} records, over the limit of {MAX_RECORDS:,}"
        raise RefusedError(413, f"list too long: {count} for one request")
    payloads = enumerate(map(payload_of, items), 1)
    return [replayed(Message(one, Place(item=number))) for number, one in payloads]
