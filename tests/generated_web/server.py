"""A small HTTP/1.1 server, which costs far less a request than any crawler does."""

import asyncio
import time
import zlib
from email.utils import formatdate

from tests.generated_web.site import Asked, Reply

_DRIP_SECONDS = 0.1


async def serve(web, reader, writer):
    """Answer one connection's requests."""
    try:
        while await reader.readexactly(4) == b"GET ":  # anything else, such as TLS, is hung up on
            asked = _parsed(await reader.readuntil(b"\r\n\r\n"))
            site = web.sites.get(asked.host) or web.sites.get(asked.host.removeprefix("www."))
            reply = site.answer(asked) if site else Reply(manner="hang_up")
            body = reply.body.encode() if isinstance(reply.body, str) else reply.body
            status, headers = reply.status, {"Content-Type": reply.content_type} | reply.headers
            if site and status == 200 and reply.manner == "whole":
                validator, condition = _validator(site.validator, body)
                headers |= validator
                if asked.headers.get(condition) in validator.values():
                    status, body = 304, b""
            web.log.append(asked._replace(status=status))
            if web.delay:
                await asyncio.sleep(web.delay)
            if not await _send(reader, writer, reply.manner, status, headers, body):
                break
    except (OSError, EOFError, asyncio.CancelledError):
        pass
    finally:
        writer.close()


def _parsed(head):
    first, *lines = head.decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    return Asked(headers.get("host", ""), first.split()[0], headers, time.monotonic())


def _validator(kind, body):
    version = zlib.crc32(body)
    if kind == "etag":
        return {"ETag": f'"{version:x}"'}, "if-none-match"
    if kind == "date":
        return {"Last-Modified": formatdate(version // 4, usegmt=True)}, "if-modified-since"
    return {}, None


async def _send(reader, writer, manner, status, headers, body):
    """Return whether the connection can be used again."""
    if manner == "silent":
        await reader.read()
    if manner in ("silent", "hang_up"):
        return False
    if manner in ("whole", "cut"):
        headers = {"Content-Length": len(body)} | headers
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    head = f"HTTP/1.1 {status} Status\r\n{lines}\r\n".encode()
    writer.write(head + (body[: len(body) // 2] if manner == "cut" else body))
    while manner in ("flood", "drip"):
        await writer.drain()
        await asyncio.sleep(_DRIP_SECONDS if manner == "drip" else 0)
        writer.write(body)
    return manner == "whole"
