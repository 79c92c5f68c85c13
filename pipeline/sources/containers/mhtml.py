"""Reads the page in an MHTML file, which is how browsers save a page with its images."""

import contextlib
import email.message
import re
from collections.abc import Iterator
from email.parser import BytesFeedParser, BytesHeaderParser
from email.utils import parsedate_to_datetime

from pipeline.sources.compression import READ_ERRORS
from transforms.decode.fields import encodable
from transforms.message import Capture, Message, Place, too_large

_PAGE_TYPES = ("text/html", "application/xhtml+xml")
_HEADER_LINE = re.compile(rb"(?:\xef\xbb\xbf)?[A-Za-z][\w-]{1,40}: ")
_FEED_BYTES = 2**16
# The page comes first, or nearly.
_MAX_PARTS = 1000
# Quoted-printable takes three bytes for one at worst, and some for line ends.
_GROWTH = 4


def mime_type(head: bytes) -> str | None:
    """Return the type of a file that starts with MIME's headers."""
    if not _HEADER_LINE.match(head):
        return None
    headers = BytesHeaderParser().parsebytes(head.removeprefix(b"\xef\xbb\xbf"))
    return headers.get_content_type() if "MIME-Version" in headers else None


def mhtml_message(path: str, chunks: Iterator[bytes], limit: int) -> Message:
    """Return the page, with the address and the time at which it was saved."""
    try:
        whole, page, is_cut = _parsed(chunks, limit)
    except (*READ_ERRORS, RecursionError) as error:
        return Message(None, Place(path), fault=f"the saved page cannot be read: {error}")
    except OverflowError:
        return Message(None, Place(path), fault=too_large(None, limit))
    content = page and page.get_payload(decode=True)
    if page is None or not isinstance(content, bytes) or not content:
        return Message(None, Place(path), fault="the MHTML file holds no HTML page")
    if len(content) > limit:
        return Message(None, Place(path), fault=too_large(len(content), limit))
    places = (page.get("Content-Location"), whole.get("Snapshot-Content-Location"))
    urls = (encodable("".join(str(one).split())) for one in places)
    url = next((one for one in urls if one.lower().startswith("http")), None)
    saved = None
    with contextlib.suppress(ValueError, OverflowError):
        saved = parsedate_to_datetime(str(whole.get("Date"))).isoformat()
    # Chrome states no charset here. It writes one into the page.
    content_type = encodable(" ".join(str(page.get("Content-Type")).split()))
    return Message(content, Place(path), Capture("html", url, content_type, None, saved, is_cut))


def _parsed(
    chunks: Iterator[bytes], limit: int
) -> tuple[email.message.Message, email.message.Message | None, bool]:
    """Return the file's headers, its page, and whether that is cut off. Images stay unread."""
    parts: list[email.message.Message] = []

    def new_part() -> email.message.Message:
        if len(parts) > _MAX_PARTS:
            raise _EnoughError
        parts.append(email.message.Message())
        return parts[-1]

    parser, size = BytesFeedParser(new_part), 0
    with contextlib.suppress(_EnoughError):
        for chunk in chunks:
            for start in range(0, len(chunk), _FEED_BYTES):
                piece = chunk[start : start + _FEED_BYTES]
                parser.feed(piece if size else piece.removeprefix(b"\xef\xbb\xbf"))
                if (page := _page_among(parts)) is not None and page is not parts[-1]:
                    return parts[0], page, False
                if (size := size + len(piece)) > _GROWTH * limit + _FEED_BYTES:
                    raise OverflowError
        parser.close()
    page = _page_among(parts)
    is_unclosed = any("CloseBoundary" in type(one).__name__ for one in parts[0].defects)
    return parts[0], page, is_unclosed and page is parts[-1]


class _EnoughError(Exception):
    pass


def _page_among(parts: list[email.message.Message]) -> email.message.Message | None:
    """RFC 2387: the part that ``start`` names, else the first."""
    start = parts[0].get_param("start") if parts else None
    pages = (part for part in parts if part.get_content_type() in _PAGE_TYPES)
    return next((one for one in pages if not start or one.get("Content-ID") == start), None)
