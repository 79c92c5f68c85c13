"""Pages as WARC 1.1 records, each a gzip member of its own."""

import base64
import gzip
import hashlib
import time
import uuid
from http.client import responses
from typing import Literal, NamedTuple

from pipeline.crawl.reply import Reply
from pipeline.crawl.robots import user_agent

# Nearly as small as the default, in a third of the time.
_COMPRESSION = 3


class Fetched(NamedTuple):
    url: str
    reply: Reply
    kind: Literal["html", "pdf"]


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def info_record() -> bytes:
    fields = f"software: {user_agent(None)}\r\nformat: WARC File Format 1.1\r\nrobots: obey\r\n"
    return _record("warcinfo", {"Content-Type": "application/warc-fields"}, fields.encode())


def response_record(fetched: Fetched) -> bytes:
    """No request is recorded, since that is where the cookies are."""
    url, reply, _ = fetched
    lines = [f"HTTP/1.1 {reply.status} {responses.get(reply.status, 'OK')}"]
    lines += [f"{name}: {' '.join(value.split())}" for name, value in reply.headers]
    head = "\r\n".join([*lines, f"Content-Length: {len(reply.body)}", "", ""]).encode()
    digest = base64.b32encode(hashlib.sha1(reply.body, usedforsecurity=False).digest()).decode()
    headers = {
        "WARC-Target-URI": url,
        **({"WARC-IP-Address": reply.address} if reply.address else {}),
        "WARC-Payload-Digest": f"sha1:{digest}",
        "Content-Type": "application/http; msgtype=response",
    }
    return _record("response", headers, head + reply.body)


def _record(kind: str, headers: dict[str, str], block: bytes) -> bytes:
    own = {"WARC-Type": kind, "WARC-Record-ID": f"<{uuid.uuid4().urn}>", "WARC-Date": now()}
    fields = own | headers | {"Content-Length": str(len(block))}
    head = "WARC/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return gzip.compress(
        b"".join((head.encode(), b"\r\n", block, b"\r\n\r\n")), _COMPRESSION, mtime=0
    )
