"""Finds the records in a JSON value: bare, in an envelope, or listed in a reply or a feed."""

import re
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from transforms.decode.advice import advice
from transforms.decode.fields import encodable
from transforms.decode.finder import BODIES, CONTAINER_KEYS, MAX_KEY_CHARS, RecordFinder
from transforms.decode.names import Mapped, meanings_of
from transforms.decode.raw import JSON_TYPES, WrongFieldError, as_payload, parse_json
from transforms.message import Message
from transforms.record import BadRecordError, Discard

NO_RECORD = "not a news record: it has no url, title, text, html or pdf"

_ENVELOPE_KEYS = frozenset({"status", "code", "message"})
_ERROR_WORD = re.compile(r"err|fail|time.?out|timed|denied|block|forbid|not.?found|^false$", re.I)
_SUCCESS_WORD = re.compile(r"200(\.0)?|ok|success(ful)?|succeeded|done|completed?|true", re.I)
_HTTP_ERROR = re.compile(r"[45]\d\d")
_LIST_OF_OBJECTS = re.compile(rb"\[[^\[\]{]{0,64}+\{")
# Reads no more of a message than it takes to see that it is a record itself.
_USUAL_BODIES = ("text", "maintext", "articleBody", "html", "pdf")
# Most records show it in their first bytes, after a few plain values, and spare that reading too.
_OPENS_WITH_BODY = re.compile(
    rb'\s*\{(?:\s*"[^"\\]*+"\s*:\s*(?:"[^"\\]*+"|[\w.+-]++)\s*,)*?\s*"(?:%s)"\s*:\s*"[^"]{3}'
    % "|".join(_USUAL_BODIES).encode()
)
_OPENING_BYTES = 4096
_BODY_READER = msgspec.json.Decoder(
    msgspec.defstruct("Bodies", [(key, msgspec.Raw, msgspec.Raw()) for key in _USUAL_BODIES])
)


class NoRecord(msgspec.Struct, frozen=True):
    """A crawler's error report or an empty list, with whatever it says of the record."""

    verdict: Discard
    fields: dict[str, Any] = {}


class _ListedError(BadRecordError):
    def __init__(self, lists: dict[str, list[Any]]) -> None:
        super().__init__(f"field {next(iter(lists))!r} lists records, where one record is wanted")
        self.lists = lists


def unwrap(value: Any, mapped: Mapped = (), path: str = "") -> dict[str, Any] | NoRecord:
    """Return the fields of a bare record, or of the one in an envelope, or raise BadRecordError.

    An envelope's fields that mean nothing to us, such as an id, go with its record.
    """
    if not isinstance(value, dict):
        raise BadRecordError(f"a record must be a JSON object, not {JSON_TYPES[type(value)]}")
    finder = RecordFinder(mapped)
    if finder.is_mapped(value):
        return value
    if _is_by_publisher(value):
        raise _ListedError({_path(path, key): records for key, records in value.items()})
    key = finder.key_of_records(value)
    if report := _error_report(finder, value, key):
        return report
    if key is not None:
        if isinstance(value[key], list):
            raise _ListedError({_path(path, key): value[key]})
        inner = unwrap(value[key], mapped, _path(path, key))
        return inner if isinstance(inner, NoRecord) else _own_fields(value, key) | inner
    if not finder.has(value, BODIES):
        if empty := sorted(one for one in CONTAINER_KEYS if value.get(one) == []):
            return NoRecord(Discard("empty", f"field {empty[0]!r} lists no records"))
        if not finder.is_record(value):
            if not isinstance(value.get("data", {}), dict):
                raise WrongFieldError.of_type("data", "an object", value["data"])
            raise BadRecordError(f"{NO_RECORD}. {advice([value], mapped)}")
    return value


def records_in(message: Message, mapped: Mapped = ()) -> list[Message]:
    """Return a message for each record that this one lists, or else this one."""
    payload = message.payload
    if message.capture or not payload or not _may_list_records(payload):
        return [message]
    try:
        value = parse_json(payload)
        if isinstance(value, list) and any(RecordFinder(mapped).records_under(value)):
            raise _ListedError({"": value})
        unwrap(value, mapped)
    except _ListedError as listed:
        return [
            Message(as_payload(record), replace(message.place, within=f"{path}[{number}]"))
            for path, records in listed.lists.items()
            for number, record in enumerate(records)
        ]
    except BadRecordError:
        pass  # the decode stage makes a failure of it
    return [message]


def _path(outer: str, key: str) -> str:
    return encodable(f"{outer}.{key}" if outer else key)[:MAX_KEY_CHARS]


def _is_by_publisher(value: dict[str, Any]) -> bool:
    """Fundus saves a list of articles under each publisher's name."""
    firsts = [some[0] if some and isinstance(some, list) else None for some in value.values()]
    return {isinstance(one, dict) and "publishing_date" in one for one in firsts} == {True}


def _own_fields(envelope: dict[str, Any], key: str) -> dict[str, Any]:
    others = (name for name in envelope if name != key and name not in _ENVELOPE_KEYS)
    return {name: envelope[name] for name in others if not meanings_of(name)}


def _may_list_records(payload: bytes) -> bool:
    if _OPENS_WITH_BODY.match(payload, 0, _OPENING_BYTES) or not _LIST_OF_OBJECTS.search(payload):
        return False
    try:
        return not any(len(one) > len("null") for one in astuple(_BODY_READER.decode(payload)))
    except (ValueError, RecursionError):
        return True


def _error_report(finder: RecordFinder, value: dict[str, Any], key: str | None) -> NoRecord | None:
    """A record has a status of its own too, such as "published" or that of its page."""
    name = "status" if "status" in value else "code"
    status, data = value.get(name), value.get("data")
    if status is None:
        return None
    word = str(status).strip() if isinstance(status, str | int | float) else "unknown"
    is_number = re.fullmatch(r"-?\d{1,9}", word)
    # With nothing but an HTTP error's status beside it, a ``body`` is that of the reply.
    is_reply = _HTTP_ERROR.fullmatch(word) and value.keys() <= {*_ENVELOPE_KEYS, "body"}
    is_bare = finder.is_record(value) and key is None and not is_reply
    if is_bare and ("data" not in value or finder.has(value, BODIES)):
        return None
    is_error = bool(is_number or _ERROR_WORD.search(word)) or not (is_bare or key)
    if _SUCCESS_WORD.fullmatch(word) or not is_error:
        return None
    # Some APIs say 0 or 1 for success. And one error cannot stand for a list of records.
    whole = list(filter(finder.is_story, finder.records_under(value[key]))) if key else []
    if whole and (whole != [data] or (is_number and int(word) < 300)):
        why = f"field {name!r} is {word}, but {key!r} has records"
        raise BadRecordError(f"ambiguous record: {why}")
    detail = f"status {status}: {value.get('message') or 'no message'}"
    others = _own_fields(value, "data")
    own = data if isinstance(data, dict) else {}
    return NoRecord(Discard("crawler_error", detail), {"url": value.get("url")} | others | own)
