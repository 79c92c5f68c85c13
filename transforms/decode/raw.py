"""Parses a message's JSON, and words what is wrong with it."""

import itertools
import json
import re
from typing import Any

import msgspec

from transforms.record import BadRecordError

JSON_TYPES = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a number",
    float: "a number",
    type(None): "null",
}
# A bracket, or a string with any string that is its value.
_STRING = rb'"(?:[^"\\]++|\\.)*+"?'
_TOKEN = re.compile(rb"[{}\[\]]|(%s)(?:\s*+:\s*+(%s)?)?" % (_STRING, _STRING))
_MAX_TOKENS = 1000


class WrongFieldError(BadRecordError):
    """A field has a value that cannot be used."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"field {field!r} {problem}")
        self.field = field

    @classmethod
    def of_type(cls, field: str, wanted: str, value: object) -> "WrongFieldError":
        return cls(field, f"must be {wanted}, not {JSON_TYPES[type(value)]}")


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
        where = f"line {error.lineno}, column {error.colno} of the record"
        where = where if "\n" in error.doc.strip() else f"character {error.pos}"
        raise BadRecordError(f"invalid JSON: {problem} at {where}") from error
    except ValueError as error:
        raise BadRecordError("invalid JSON: a number has too many digits") from error
    except RecursionError as error:
        raise BadRecordError("invalid JSON: nested too deeply") from error


def as_payload(value: Any) -> bytes:
    """Turn what ``parse_json`` gave back into JSON."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="surrogatepass")


def url_in(payload: bytes) -> str | None:
    """Return the URL of a record or of an envelope's record, even if the JSON is broken."""
    path: list[bytes | None] = []
    key = None
    for token in itertools.islice(_TOKEN.finditer(payload), _MAX_TOKENS):
        if token[0] in (b"{", b"["):
            path.append(key)
        elif token[0] in (b"}", b"]"):
            del path[-1:]
        key = token[1]
        if key == b'"url"' and token[2] and path in ([None], [None, b'"data"']):
            try:
                return str(parse_json(token[2]))
            except BadRecordError:
                return None
    return None
