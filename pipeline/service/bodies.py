"""Reads a request's body within limits, and cuts it into the messages that the stages take."""

import asyncio
import json
from typing import Any

import msgspec
from starlette.requests import ClientDisconnect, Request

from pipeline.output.rows import replayed
from pipeline.service.replies import RefusedError
from transforms.decode.raw import parse_json
from transforms.message import Message, Place, too_large
from transforms.record import BadRecordError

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
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    except RecursionError as error:
        raise RefusedError(400, "invalid JSON: nested too deeply") from error
    return text.encode(errors="surrogatepass")


def listed_messages(body: bytes) -> list[Message] | None:
    """Return a message for each item of a JSON list, or None if the body is no list."""
    if body[:64].lstrip().startswith(b"{"):
        return None
    items: list[Any]
    try:
        items = msgspec.json.decode(body, type=list[msgspec.Raw])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        if not isinstance(items := parsed(body), list):
            return None
    if len(items) > MAX_RECORDS:
        count = f"{len(items):,} records, over the limit of {MAX_RECORDS:,}"
        raise RefusedError(413, f"list too long: {count} for one request")
    payloads = (bytes(item) if isinstance(item, msgspec.Raw) else encoded(item) for item in items)
    return [replayed(Message(one, Place(item=number))) for number, one in enumerate(payloads, 1)]
