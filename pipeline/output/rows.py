"""The JSON of a finished record, whatever its outcome."""

import base64
from typing import Any

import msgspec

from pipeline.output.dialects import Dialect, article_row
from transforms.decode.fields import encodable
from transforms.record import Discard, Failure, Record


def row_of(record: Record, dialect: Dialect = "plain") -> dict[str, Any]:
    """Return the JSON value of an article, a discard or a failure."""
    verdict, article = record.verdict, record.article
    if verdict is None:
        return article_row(record, dialect)
    if isinstance(verdict, Discard):
        return {
            "identifier": article.identifier,
            "url": article.url,
            "reason": verdict.reason,
            "detail": verdict.detail,
            "place": msgspec.to_builtins(record.message.place),
        } | ({"extra": article.extra} if article.extra else {})
    return _failure_row(record, verdict)


def encode_row(record: Record, dialect: Dialect = "plain") -> bytes:
    """Return ``row_of`` as UTF-8 JSON on one line."""
    return msgspec.json.encode(row_of(record, dialect))


def _failure_row(record: Record, failure: Failure) -> dict[str, Any]:
    message = record.message
    row = {
        "identifier": record.article.identifier or None,
        "url": record.article.url,
        "stage": failure.stage,
        "cause": encodable(failure.cause),
        "place": msgspec.to_builtins(message.place),
    }
    if message.capture:
        row["capture"] = msgspec.to_builtins(message.capture)
    if message.payload is None:
        return row | {"payload": None}
    try:
        return row | {"payload": message.payload.decode()}
    except UnicodeDecodeError:
        return row | {"payload": None, "payload_base64": base64.b64encode(message.payload).decode()}
