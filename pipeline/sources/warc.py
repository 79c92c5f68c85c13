"""Reads the pages and PDFs of a web archive, and the texts of a WET."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO, Literal

from fastwarc.warc import ArchiveIterator, HeaderMap, WarcRecord
from msgspec.structs import replace

from pipeline.sources.compression import chunks_of, peek
from pipeline.sources.http_body import decode_body
from pipeline.sources.skipped import Skipped
from pipeline.sources.warc_frames import MAX_HEADER_BYTES, Frame, frames_of
from transforms.decode.raw import as_payload
from transforms.message import Capture, Message, too_large

_KINDS: dict[str, Literal["html", "pdf"]] = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/pdf": "pdf",
    "application/x-pdf": "pdf",
}
_VAGUE_TYPES = ("", "application/octet-stream", "binary/octet-stream")
_SNIFF_BYTES = 1024
_WET_HEAD_BYTES = 2**14
_TYPE = re.compile(rb"^WARC-Type:[ \t]*(\w+)", re.I | re.M)
# A longer first line is a paragraph.
_MAX_TITLE_CHARS = 300
_HEADER_END = re.compile(rb"\n\r?\n")
_INTERIM = re.compile(rb"(?:HTTP/[\d.]++ 10(?:[^\r\n]++\r?\n)++\r?\n)++")
_FROM_THE_START = re.compile(r"bytes 0-(\d{1,18})/(\d{1,18})")


def warc_messages(
    path: str, file: BinaryIO, limit: int, start: int = 0, end: int | None = None
) -> Iterator[Message | Skipped]:
    """Yield a message or a skip for every record, and a fault for each damaged stretch."""
    is_wet = _is_wet(file)
    for frame in frames_of(path, file, limit, start, end):
        if isinstance(frame, Message):
            yield frame
            continue
        try:
            found = _read(frame, limit, is_wet)
        except OSError as error:
            found = Message(None, frame.place, fault=f"the WARC record cannot be read: {error}")
        yield found


def _is_wet(file: BinaryIO) -> bool:
    """Only a WET's texts are read. In any other archive they stand beside their pages."""
    head, _ = peek(chunks_of(file), _WET_HEAD_BYTES)
    types = (found[1].lower() for found in _TYPE.finditer(head, 0, _WET_HEAD_BYTES))
    return next((one for one in types if one != b"warcinfo"), None) == b"conversion"


def _text_message(record: WarcRecord, url: str, frame: Frame, limit: int) -> Message:
    """Common Crawl puts a page's title on the first line, and each block on one of its own."""
    if record.content_length > limit:
        return Message(None, frame.place, fault=too_large(record.content_length, limit))
    text = record.reader.read(record.content_length).decode(errors="replace").strip()
    first, _, rest = text.partition("\n")
    has_title = rest and len(first) <= _MAX_TITLE_CHARS
    fields = {"title": first, "text": rest} if has_title else {"text": text}
    known = {"url": url, "date_created": record.headers.get("WARC-Date")}
    return Message(as_payload(known | fields), frame.place)


def _read(frame: Frame, limit: int, is_wet: bool) -> Message | Skipped:
    content = io.BytesIO(frame.content)
    records = ArchiveIterator(
        content, parse_http=False, quirks_mode=True, max_header_len=MAX_HEADER_BYTES
    )
    if (record := next(records, None)) is None:
        raise OSError("its header is malformed")
    record_type = (record.headers.get("WARC-Type") or "untyped").lower()
    # wget writes the angle brackets that the 1.0 grammar asked for by mistake.
    url = (record.headers.get("WARC-Target-URI") or "").strip("<> ")
    if is_wet and record_type == "conversion":
        return _text_message(record, url, frame, limit)
    if record_type not in ("response", "resource") or not url.lower().startswith("http"):
        return Skipped(record_type)
    _pass_interim_replies(frame.content, record)
    record.parse_http(auto_decode="none", max_header_len=MAX_HEADER_BYTES, quirks_mode=True)
    http = record.http_headers
    headers, status = (record.headers, None) if http is None else (http, http.status_code)
    content_type = headers.get("Content-Type") or ""
    media_type = content_type.partition(";")[0].strip().lower()
    if status and 300 <= status < 400:
        return Skipped("redirect")
    if media_type not in _KINDS and media_type not in _VAGUE_TYPES:
        return Skipped("other content")
    stored = record.reader.read(min(record.content_length, limit + 1))
    codings = f"{headers.get('Content-Encoding') or ''},{headers.get('Transfer-Encoding') or ''}"
    kind, date = _KINDS.get(media_type), record.headers.get("WARC-Date")
    capture = Capture(kind or "html", url, content_type or None, status, date)
    try:
        body, is_cut = decode_body(stored, codings, limit, headers.get("Content-Length") or "")
    except OSError as error:
        return Message(None, frame.place, capture, f"the reply's body cannot be read: {error}")
    if is_cut and stored and not body:
        return Message(None, frame.place, capture, "the reply is cut off before any of its content")
    if (kind := sniffed_kind(body) or kind) is None:
        return Skipped("other content")
    if len(body) > limit:
        return Message(None, frame.place, capture, too_large(None, limit))
    is_cut = is_cut or _is_cut(record.headers, headers, status)
    return Message(body, frame.place, replace(capture, kind=kind, truncated=is_cut))


def _pass_interim_replies(content: bytes, record: WarcRecord) -> None:
    """A "100 Continue" or "103 Early Hints" is stored before the reply that it announces."""
    if (end := _HEADER_END.search(content)) and (interim := _INTERIM.match(content, end.end())):
        record.reader.read(len(interim[0]))


def _is_cut(own: HeaderMap, http: HeaderMap, status: int | None) -> bool:
    """The rest of a segmented record follows in others, and that of a range was not asked for."""
    if own.get("WARC-Truncated") or own.get("WARC-Segment-Number"):
        return True
    whole = _FROM_THE_START.fullmatch(http.get("Content-Range") or "")
    return status == 206 and not (whole and int(whole[1]) + 1 == int(whole[2]))


def document_kind(content: bytes, content_type: str) -> Literal["html", "pdf"] | None:
    """Say what a reply will be read as, once it is in an archive."""
    media_type = content_type.partition(";")[0].strip().lower()
    if not content or (media_type not in _KINDS and media_type not in _VAGUE_TYPES):
        return None
    return sniffed_kind(content) or _KINDS.get(media_type)


def sniffed_kind(content: bytes) -> Literal["html", "pdf"] | None:
    """Tell a page or a PDF by its first bytes."""
    head = content[:_SNIFF_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if head.startswith(b"%pdf-"):
        return "pdf"
    is_page = head.startswith(b"<") and (b"<html" in head or b"<!doctype html" in head)
    return "html" if is_page else None
