"""Undoes the transfer and content encodings of an archived HTTP body.

Archivers disagree on whether to store a body as it was sent, and some that decode it keep the
headers. So an encoding is undone only where the bytes bear it out.
"""

import re
import zlib

import brotli

from pipeline.sources.compression import GZIP_MAGIC, ZSTD_MAGIC, zstd

_CHUNK_HEADER = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,8})[ \t]*(?:;[^\r\n]{0,256})?\r?\n")
_GZIP_OR_ZLIB_HEADER = 32 + zlib.MAX_WBITS


class DamagedBodyError(Exception):
    """The body is compressed, and cannot be decompressed."""


def decode_body(body: bytes, transfer_encoding: str, content_encoding: str, limit: int) -> bytes:
    """Return the content, cut soon after ``limit`` bytes."""
    codings = re.findall(r"[\w-]+", f"{content_encoding},{transfer_encoding}".lower())
    for coding in reversed(codings):
        if len(body) > limit:
            break
        body = _unchunked(body) if coding == "chunked" else _inflated(body, coding, limit + 1)
    return body


def _unchunked(body: bytes) -> bytes:
    content, chunks, position = bytearray(), 0, 0
    while (header := _CHUNK_HEADER.match(body, position)) and (size := int(header[1], 16)):
        position, chunks = header.end() + size, chunks + 1
        content += body[header.end() : position]
    if header is None and body[position:].strip() and chunks <= 1:
        return body
    return bytes(content)


def _inflated(body: bytes, coding: str, most: int) -> bytes:
    try:
        if body.startswith(GZIP_MAGIC):
            return zlib.decompressobj(_GZIP_OR_ZLIB_HEADER).decompress(body, most)
        if body.startswith(ZSTD_MAGIC):
            return zstd.ZstdDecompressor().decompress(body, most)
        if body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<", b"%PDF")):
            return body
        if coding == "br":
            return bytes(brotli.Decompressor().process(body, output_buffer_limit=most))
        if coding == "deflate":
            # Servers send it both with the zlib header and without.
            has_header = body[:1] == b"\x78"
            bits = zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS
            return zlib.decompressobj(bits).decompress(body, most)
    except (zlib.error, zstd.ZstdError, brotli.error) as error:
        raise DamagedBodyError(f"the {coding} body is damaged: {error}") from error
    return body
