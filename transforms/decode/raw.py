"""Parses a message's JSON into a raw record, whichever crawler wrote it."""

import json
from typing import Any

import msgspec

from transforms.record import BadRecordError

# Keys of which a record needs at least one. An object with none is some other kind of message.
_CONTENT_KEYS = frozenset(
    {"url", "title", "text", "maintext", "headline", "articleBody", "html", "pdf"}
)
_SUCCESS = (200, "200", None)
_JSON_TYPES = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
    type(None): "null",
}


class CrawlerError(msgspec.Struct, frozen=True):
    """An envelope whose status is not 200, with whatever it says of the record."""

    detail: str
    fields: dict[str, Any]


class WrongFieldError(BadRecordError):
    """A field has a value that cannot be used."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"field {field!r} {problem}")
        self.field = field

    @classmethod
    def of_type(cls, field: str, wanted: str, value: object) -> "WrongFieldError":
        return cls(field, f"must be {wanted}, not {_JSON_TYPES[type(value)]}")


def parse_json(payload: bytes) -> Any:
    """Parse JSON as crawlers write it, or raise BadRecordError with the cause."""
    try:
        return msgspec.json.decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    # Python's parser also takes a BOM, UTF-16, lone surrogates and the NaN that pandas writes.
    try:
        return json.loads(payload, strict=False, parse_constant=lambda _: None)
    except UnicodeDecodeError as error:
        encoding = error.encoding.upper()
        raise BadRecordError(f"invalid {encoding} at byte {error.start}") from error
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at")
        raise BadRecordError(f"invalid JSON: {problem} at character {error.pos}") from error
    except ValueError as error:
        raise BadRecordError("invalid JSON: a number has too many digits") from error
    except RecursionError as error:
        raise BadRecordError("invalid JSON: nested too deeply") from error


def unwrap(value: Any) -> dict[str, Any] | CrawlerError:
    """Return the fields of a bare record, or of the record in an envelope."""
    if not isinstance(value, dict):
        raise BadRecordError(f"a record must be a JSON object, not {_JSON_TYPES[type(value)]}")
    status, data = value.get("status", value.get("code")), value.get("data")
    # A bare record may have a status or data of its own, and an envelope a URL.
    marks = (status is not None) + ("data" in value) + _CONTENT_KEYS.isdisjoint(value)
    if marks >= 2:
        if status not in _SUCCESS:
            detail = f"status {status}: {value.get('message') or 'no message'}"
            return CrawlerError(detail, data if isinstance(data, dict) else {})
        if not isinstance(data, dict):
            raise WrongFieldError.of_type("data", "an object", data)
        value = data
    if _CONTENT_KEYS.isdisjoint(value):
        raise BadRecordError("not a news record: it has no url, title, text, html or pdf")
    return dict(value)
