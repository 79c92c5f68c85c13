"""What a source hands to the graph: undecoded bytes, and where they came from."""

import json
from collections.abc import Mapping
from typing import Any, Literal

import msgspec


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a message stands: in a file or in a Kafka topic.

    In a file, ``offset`` is the byte at which a WARC record starts, and ``item`` counts from 1
    the elements of a JSON array, or WARC records that were compressed together. Damage can hide
    many records: ``onwards`` stands for all that follow too, up to any byte or row ``end``.
    ``within`` is a record's path in a message that lists several, such as ``articles[0]``.

    ``member`` is a file's path in an archive, through any archives between. With ``after``, the
    place stands for the members that follow that one. ``row`` counts as a spreadsheet does, with
    the header. In Parquet, which has none, the first record is row 1.
    """

    file: str | None = None
    line: int | None = None
    item: int | None = None
    topic: str | None = None
    partition: int | None = None
    offset: int | None = None
    onwards: bool = False
    end: int | None = None
    within: str | None = None
    member: str | None = None
    after: str | None = None
    sheet: str | None = None
    row: int | None = None

    def __str__(self) -> str:
        parts = {"after": self.after, "sheet": self.sheet, "row": self.row}
        parts |= {"line": None if self.line == self.row else self.line, "item": self.item}
        parts |= {"partition": self.partition, "offset": self.offset}
        numbers = [f"{name} {number}" for name, number in parts.items() if number is not None]
        source = self.file or self.topic or "input"
        return ", ".join(filter(None, [source, self.member, *numbers, self.within]))


class Capture(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is known of a payload that is itself a page or a PDF, not a JSON record."""

    kind: Literal["html", "pdf"]
    url: str | None = None
    content_type: str | None = None
    status: int | None = None
    crawled_at: str | None = None
    truncated: bool = False


class Message(msgspec.Struct, frozen=True):
    """One input record. ``fault`` says why the source could not read it, which makes it fail.

    ``hint`` tells the user of a doubt about its reading, in the same words for all such records.
    """

    payload: bytes | None
    place: Place = Place()
    capture: Capture | None = None
    fault: str | None = None
    hint: str | msgspec.UnsetType = msgspec.UNSET  # unset, it adds nothing to a shard's weight


def as_message(record: Mapping[str, Any] | str | bytes | Message) -> Message:
    """Wrap a raw record, given as a mapping or as JSON."""
    if isinstance(record, Message):
        return record
    if isinstance(record, bytes):
        return Message(record)
    try:
        text = record if isinstance(record, str) else json.dumps(dict(record), default=str)
    except (TypeError, ValueError) as error:
        return Message(None, fault=f"not a JSON record: {error}")
    return Message(text.encode(errors="surrogatepass"))


def too_large(size: int | None, limit: int) -> str:
    """Word the refusal of a record past the size limit."""
    measured = f"{size:,} bytes, " if size else ""
    return f"record too large: {measured}over the limit of {limit:,} bytes (--max-record-bytes)"
