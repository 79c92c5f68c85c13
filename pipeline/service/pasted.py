"""Makes messages of whatever a person hands over: a record, a page, a file, a text or a URL."""

import itertools
import json
import re
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pipeline.service.bodies import encoded
from pipeline.service.first_line import split_headline
from pipeline.service.replies import RefusedError
from pipeline.service.uploads import refusal_of_file, uploaded_messages
from pipeline.sources.json_records import json_messages
from pipeline.sources.replay import replayed
from pipeline.sources.warc import sniffed_kind
from side_inputs.lookups.web.client import WebClient
from side_inputs.lookups.web.errors import TooLargeError, WebError
from transforms.decode.envelopes import records_in, unwrap
from transforms.decode.identity import tidy_url
from transforms.decode.matching import with_value
from transforms.decode.names import Mapped
from transforms.decode.raw import parse_json
from transforms.documents.html.encoding import as_utf8
from transforms.message import Capture, Message
from transforms.record import BadRecordError, Record
from transforms.settings import Settings

Kind = Literal["json", "html", "pdf", "text"]

# As many as a person can look through. The rest of a file is left unread.
MAX_EXPLAINED = 100
_HEAD_BYTES = 1024
_KIND_OF_TYPE: dict[str, Kind] = {
    "application/json": "json",
    "application/x-ndjson": "json",
    "application/pdf": "pdf",
    "application/xhtml+xml": "html",
    "text/html": "html",
}
# "[Video] Ferry returns" and "{Updated} Ferry returns" are texts.
_STARTS_AS_JSON = re.compile(r"""\s*(?:\{\s*(?:["'}]|\w+\s*:[^}]*["'\n]|$)|\[\s*[{\]])""")
# So is "<b>Ferry</b> returns", unless tags also part its paragraphs.
_STARTS_AS_MARKUP = re.compile(r"\s*<[a-zA-Z!?]")
_STRUCTURE = re.compile(
    rb"<(?:[!?]|(?:html|head|title|meta|script|body|main|article|section|div|p|br|h\d|li|table)[\s/>])",
    re.IGNORECASE,
)
# A headline is only guessed from where it stands, and ends.
_FIRST_LINE_CONFIDENCE = 0.7
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


class Pasted(NamedTuple):
    """``messages`` go one beyond MAX_EXPLAINED if there are more."""

    messages: list[Message]
    is_text: bool = False

    def credited(self, record: Record) -> Record:
        """Say of a text's headline that we took it from the first line, and were not given it."""
        if not (self.is_text and record.article.headline):
            return record
        notes = tuple(one for one in record.notes if one.field != "headline")
        record = replace(record, notes=notes)
        return record.with_evidence("headline", "first_line", _FIRST_LINE_CONFIDENCE)


def read_pasted(body: bytes, content_type: str, url: str | None, settings: Settings) -> Pasted:
    """``url`` says where it was published, unless the body holds several records."""
    messages = uploaded_messages(body, content_type, settings, MAX_EXPLAINED)
    kind = None if messages else _kind_of(body, content_type)
    if kind == "json":
        values = map(replayed, json_messages("", iter([body]), len(body)))
        records = (one for value in values for one in records_in(value, settings.fields))
        messages = list(itertools.islice(records, MAX_EXPLAINED + 1))
    elif kind == "text":
        title, text = split_headline(as_utf8(body, content_type).decode().strip())
        messages = [Message(encoded({"title": title, "text": text}))] if text else []
    elif kind:
        messages = [Message(body, capture=Capture(kind, None, content_type or None))]
    elif not messages:
        raise refusal_of_file(body)
    if not (body and messages):
        raise RefusedError(422, "there is nothing to read")
    if url and len(messages) == 1:
        messages = [_published_at(messages[0], url, settings.fields)]
    return Pasted(messages, kind == "text")


def _published_at(message: Message, url: str, mapped: Mapped) -> Message:
    """An address that a person has typed takes the place of a record's own."""
    if message.capture:
        return replace(message, capture=replace(message.capture, url=url))
    try:
        raw = unwrap(parse_json(message.payload or b""), mapped)
    except BadRecordError:  # the stages will say why
        return message
    if not isinstance(raw, dict):
        return message
    return replace(message, payload=encoded(with_value(raw, "url", url, mapped)))


def fetched_message(url: str, settings: Settings) -> Message:
    """Download a page or a PDF. The user asks for it by name, so it needs no ``--lookup``."""
    client = WebClient(settings.lookup_timeout, settings.allow_hosts, settings.contact)
    try:
        reply = client.get(tidy_url(url) or "", max_bytes=settings.max_record_bytes)
    except WebError as error:
        status = 413 if isinstance(error, TooLargeError) else 422
        raise RefusedError(status, f"cannot fetch the URL: {error}", field="url") from error
    kind = _kind_of(reply.body, reply.content_type or "")
    if kind not in ("html", "pdf") and reply.status < 400:
        raise RefusedError(422, "the URL leads to neither a page nor a PDF", field="url")
    # Here the service is the crawler, and "3 hours ago" counts from its visit.
    now = datetime.now(UTC).isoformat(timespec="seconds")
    capture = Capture(
        "pdf" if kind == "pdf" else "html", reply.url, reply.content_type, reply.status, now
    )
    return Message(reply.body, capture=capture)


def _kind_of(body: bytes, content_type: str) -> Kind | None:
    declared = _KIND_OF_TYPE.get(content_type.partition(";")[0].strip().lower())
    if kind := sniffed_kind(body) or declared:
        return kind
    head = body[:_HEAD_BYTES].decode(json.detect_encoding(body), "replace")
    if _STARTS_AS_JSON.match(head):
        return "json"
    if _STARTS_AS_MARKUP.match(head) and _STRUCTURE.search(body.replace(b"\0", b"")):
        return "html"
    return None if _BINARY.search(head) else "text"
