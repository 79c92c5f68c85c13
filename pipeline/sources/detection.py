"""Tells what a file holds, by its content first and its name second, or why it is not read."""

import json
import re
from typing import NamedTuple

from pipeline.sources.arc import ARC_MAGIC
from pipeline.sources.containers.mhtml import mime_type
from pipeline.sources.suffixes import KINDS_READ, Format, format_named
from pipeline.sources.tables.delimited import layout_of
from pipeline.sources.warc import sniffed_kind
from pipeline.sources.warc_frames import WARC_MAGIC
from transforms.decode.names import Mapped

HEAD_BYTES = 2**16

_SIGNATURES: dict[Format, re.Pattern[bytes]] = {
    "warc": re.compile(b"|".join((WARC_MAGIC, ARC_MAGIC))),
    "parquet": re.compile(rb"PAR1[\x00-\x1f]"),
    "zip": re.compile(rb"PK(?:\x03\x04|\x05\x06|\x07\x08)"),
    "tar": re.compile(rb".{257}ustar(?:\x0000|  \x00)", re.S),
}
_AS_TABLE = "save its table as CSV or Parquet"
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc), or one with a password: save it as"
    " .xlsx, CSV or PDF, with no password",
    rb"7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18": "a 7z, RAR or LZ4 archive: unpack it first",
    rb"SQLite format 3|.{8}DUCK.\0": f"a database: {_AS_TABLE}",
    rb"ARROW1\0|FEA1\0|\xff{4}|Obj\x01|ORC[^ -~]": f"an Arrow, Avro or ORC file: {_AS_TABLE}",
    rb"RD[AX]\d\n|X\n\0\0|<stata_dta>|\$FL[23]": f"a file of R, Stata or SPSS: {_AS_TABLE}",
    rb"\x80[\x02-\x05]": f"a Python pickle: {_AS_TABLE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP": "an image",
    rb"RIFF.{4}(?:WAVE|AVI)|\0{3}.ftyp": "a sound, a video or an image",
    rb"bplist00": "a Safari web archive or another property list: save the page as HTML",
    rb"\{\\rtf": "an RTF document: save it as PDF or HTML",
    rb"version https://git-lfs": "a pointer of Git LFS: fetch the file with git lfs pull",
}
_MARKUP = re.compile(r"\s*<[a-zA-Z?!]")
_FEED = re.compile(r"<(?:rss|feed|rdf:RDF|urlset|sitemapindex)\b")
_STARTS_AS_JSON = re.compile(r'[\s\x1e]*+(?:\{|\[\s*+(?:[-{\["\]\d]|null|$))')
_HAS_JSON = re.compile(r'^[ \t\x1e]*+(?:\[\s*+)?\{\s*+["}]', re.M)
# Up to so many lines that are not JSON fail one by one, with what is wrong in each.
_FEW_LINES = 20


class Refusal(NamedTuple):
    cause: str


def format_of(path: str, head: bytes, mapped: Mapped = ()) -> Format | Refusal:
    """Return the format of a file that starts so once it is unpacked. A workbook is a zip here."""
    head, named = head[:HEAD_BYTES], format_named(path)
    signed = (kind for kind, signature in _SIGNATURES.items() if signature.match(head))
    if kind := next(signed, None) or sniffed_kind(head):
        return kind
    if mime := mime_type(head):
        is_page = mime in ("multipart/related", "text/html") or named == "mhtml"
        return "mhtml" if is_page else refusal("an email: save the article as HTML or PDF")
    if named in ("warc", "html", "pdf", "mhtml") or (named == "tar" and b"\0" in head):
        return named
    text = head.decode(json.detect_encoding(head), "replace")
    if named != "csv" and _STARTS_AS_JSON.match(text) and not text.startswith("{\\rtf"):
        return "json"
    is_binary = "\0" in text[:1024] and (named != "csv" or text.count("\0") > 3)
    for signature, what in _NOT_READ.items():
        if re.match(signature, head, re.S):
            return refusal(what)
    return refusal("a binary file of another kind") if is_binary else _of_text(text, named, mapped)


def _of_text(text: str, named: Format | None, mapped: Mapped) -> Format | Refusal:
    if not text.strip():
        is_text = named in (None, "json", "csv")
        return "json" if is_text else Refusal("the file is empty: fetch it again")
    if _MARKUP.match(text):
        if _FEED.search(text):
            return refusal("a feed or a sitemap: give its address to newsprep crawl")
        return refusal("XML, or a part of a page: name a page's file .html")
    is_json = _STARTS_AS_JSON.match(text)
    if is_json or named != "csv":
        if not is_json and is_table(text, mapped):
            return "csv"
        is_short = len(text.splitlines()) <= _FEW_LINES
        if _HAS_JSON.search(text) or (named == "json" and is_short):
            return "json"
    if named == "csv" or "url" in layout_of(text, mapped).header.names:
        return "csv"
    return refusal("text, but neither JSON nor a table with a column such as url, title or text")


def is_table(text: str, mapped: Mapped) -> bool:
    """Say whether a text has a header that names our fields. One word alone may be a headline."""
    *_, header, is_regular = layout_of(text, mapped)
    lines = text.splitlines()[: header.after + 1]
    is_json = any(_HAS_JSON.match(line) for line in lines)
    return len(header.names) > 1 and header.known > (0 if is_regular else 1) and not is_json


def refusal(what: str) -> Refusal:
    return Refusal(f"the file is {what}. newsprep reads {KINDS_READ}")
