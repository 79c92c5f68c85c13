"""Makes messages of whatever a person hands over: a record, a page, a file, a text or a URL."""

import itertools
import json
import re
from datetime import UTC, datetime
from typing import Literal

from pipeline.service.bodies import encoded
from pipeline.service.replies import RefusedError
from pipeline.service.uploads import refusal_of_file, uploaded_messages
from pipeline.sources.json_records import json_messages
from pipeline.sources.replay import replayed
from pipeline.sources.warc import sniffed_kind
from side_inputs.lookups.web.client import WebClient
from side_inputs.lookups.web.errors import TooLargeError, WebError
from transforms.decode.envelopes import records_in
from transforms.decode.identity import tidy_url
from transforms.documents.html.encoding import as_utf8
from transforms.message import Capture, Message
from transforms.settings import Settings

Kind = Literal["json", "html", "pdf", "text"]

# As many as a person can look through. The rest of a file is left unread.
MAX_EXPLAINED = 100
# A longer first line is a paragraph.
_MAX_HEADLINE_CHARS = 200
_HEAD_BYTES = 1024
_KIND_OF_TYPE: dict[str, Kind] = {
    "application/json": "json",
    "application/x-ndjson": "json",
    "application/pdf": "pdf",
    "application/xhtml+xml": "html",
    "text/html": "html",
}
# "[Video] Ferry returns" is a text, not a list.
_STARTS_AS_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_STARTS_AS_MARKUP = re.compile(r"\s*<[a-zA-Z!?]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def pasted_messages(
    body: bytes, content_type: str, url: str | None, settings: Settings
) -> list[Message]:
    """Return the body's messages, and one beyond MAX_EXPLAINED if there are more.

    ``url`` says where a page, a PDF or a text was published.
    """
    if uploaded := uploaded_messages(body, content_type, settings, MAX_EXPLAINED):
        return uploaded
    kind = _kind_of(body, content_type)
    if kind is None:
        raise refusal_of_file(body)
    if kind == "json":
        values = map(replayed, json_messages("", iter([body]), len(body)))
        records = (one for value in values for one in records_in(value, settings.fields))
        messages = list(itertools.islice(records, MAX_EXPLAINED + 1))
    elif kind == "text":
        messages = _text_messages(as_utf8(body, content_type).decode().strip(), url)
    else:
        messages = [Message(body, capture=Capture(kind, url, content_type or None))]
    if not (body and messages):
        raise RefusedError(422, "there is nothing to read")
    return messages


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
    if _STARTS_AS_MARKUP.match(head):
        return "html"
    return None if _BINARY.search(head) else "text"


def _text_messages(text: str, url: str | None) -> list[Message]:
    first, _, rest = text.partition("\n")
    has_headline = rest and len(first) <= _MAX_HEADLINE_CHARS and not first.rstrip().endswith(".")
    fields = {"title": first, "text": rest} if has_headline else {"text": text}
    return [Message(encoded(fields | {"url": url}))] if text else []
