"""Reads the pages and PDFs of a web archive, and reads on past damage."""

import mmap
import os
from collections.abc import Iterator
from typing import BinaryIO, Literal

from fastwarc.warc import ArchiveIterator, WarcRecord

from pipeline.sources.compression import GZIP_MAGIC, ZSTD_MAGIC
from pipeline.sources.http_body import DamagedBodyError, decode_body
from pipeline.sources.skipped import Skipped
from transforms.decode.stage import too_large
from transforms.message import Capture, Message, Place

WARC_MAGIC = b"WARC/"

# Sites send long cookies and security policies; fastwarc's own limit of 32 KB refuses some.
_MAX_HEADER_BYTES = 2**20
_KINDS: dict[str, Literal["html", "pdf"]] = {
    "text/html": "html",
    "application/xhtml+xml": "html",
    "application/pdf": "pdf",
    "application/x-pdf": "pdf",
}
_VAGUE_TYPES = ("", "application/octet-stream", "binary/octet-stream")
_SNIFF_BYTES = 1024


class _From:
    """A file from some byte on, so that offsets count from there. The reader cannot close it."""

    def __init__(self, file: BinaryIO, start: int) -> None:
        self._file, self._start = file, start
        file.seek(start)

    def read(self, size: int = -1) -> bytes:
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(offset + self._start if whence == os.SEEK_SET else offset, whence)
        return self.tell()

    def tell(self) -> int:
        return self._file.tell() - self._start

    def close(self) -> None:
        pass


def warc_messages(path: str, file: BinaryIO, limit: int) -> Iterator[Message | Skipped]:
    """Yield every readable record, and one fault for each damaged stretch."""
    file.seek(0)
    opening = file.read(4)
    marks = (GZIP_MAGIC, ZSTD_MAGIC)
    mark = next((mark for mark in marks if opening.startswith(mark)), WARC_MAGIC + b"1.")
    start: int | None = 0
    damage: tuple[int, str] | None = None
    while start is not None:
        offset, finished = start, False
        try:
            for record in _records(file, start):
                offset, finished = start + record.stream_pos, False
                found = _read(record, Place(path, offset=offset), limit)
                if damage:
                    yield _damaged(path, *damage, end=offset)
                damage, finished = None, True
                yield found
            break
        except OSError as error:
            if finished:  # the damage lies in what follows the last record
                offset = _find(file, mark, offset + 1) or offset + 1
            damage = damage or (offset, str(error))
            start = _find(file, mark, offset + 1)
    if damage:
        yield _damaged(path, *damage, end=None)


def _records(file: BinaryIO, start: int) -> Iterator[WarcRecord]:
    return ArchiveIterator(_From(file, start), parse_http=False, max_header_len=_MAX_HEADER_BYTES)


def _find(file: BinaryIO, mark: bytes, start: int) -> int | None:
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        position = content.find(mark, start)
    return None if position < 0 else position


def _damaged(path: str, offset: int, cause: str, end: int | None) -> Message:
    extent = f"from byte {offset} to {'its end' if end is None else f'byte {end}'}"
    place = Place(path, offset=offset, onwards=True, end=end)
    return Message(None, place, fault=f"the WARC is damaged {extent}: {cause}")


def _read(record: WarcRecord, place: Place, limit: int) -> Message | Skipped:
    record_type = (record.headers.get("WARC-Type") or "untyped").lower()
    # wget writes the angle brackets that the 1.0 grammar asked for by mistake.
    url = (record.headers.get("WARC-Target-URI") or "").strip("<> ")
    if record_type not in ("response", "resource") or not url.lower().startswith("http"):
        return _skip(record, record_type)
    record.parse_http(auto_decode="none", max_header_len=_MAX_HEADER_BYTES, quirks_mode=True)
    http = record.http_headers
    headers, status = (record.headers, None) if http is None else (http, http.status_code)
    content_type = headers.get("Content-Type") or ""
    media_type = content_type.partition(";")[0].strip().lower()
    if status and 300 <= status < 400:
        return _skip(record, "redirect")
    if media_type not in _KINDS and media_type not in _VAGUE_TYPES:
        return _skip(record, "other content")
    size = record.content_length
    if size > limit:
        skipped = _skip(record, "other content")
        fault = too_large(size, limit)
        return Message(None, place, fault=fault) if media_type in _KINDS else skipped
    body = record.reader.read()
    _check_whole(len(body), size)
    codings = (headers.get("Transfer-Encoding") or "", headers.get("Content-Encoding") or "")
    try:
        body = decode_body(body, *codings, limit)
    except DamagedBodyError as error:
        return Message(None, place, fault=f"{url}: {error}")
    kind = sniffed_kind(body) or _KINDS.get(media_type)
    if kind is None:
        return Skipped("other content")
    if len(body) > limit:
        return Message(None, place, fault=too_large(None, limit))
    date, cut = record.headers.get("WARC-Date"), record.headers.get("WARC-Truncated")
    return Message(body, place, Capture(kind, url, content_type or None, status, date, bool(cut)))


def _skip(record: WarcRecord, kind: str) -> Skipped:
    """Pass over a record. It is read all the same, so that a file cut off inside it is noticed."""
    size = record.content_length
    _check_whole(sum(map(len, iter(lambda: record.reader.read(2**20), b""))), size)
    return Skipped(kind)


def _check_whole(found: int, size: int) -> None:
    if found < size:
        raise OSError(f"a record ends after {found} of its {size} bytes")


def sniffed_kind(content: bytes) -> Literal["html", "pdf"] | None:
    """Tell a page or a PDF by its first bytes."""
    head = content[:_SNIFF_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if head.startswith(b"%pdf-"):
        return "pdf"
    is_page = head.startswith(b"<") and (b"<html" in head or b"<!doctype html" in head)
    return "html" if is_page else None
