"""Makes each record a Kafka message that the broker will take.

A refused message fails its whole bundle, on every replay. So sizes are settled here, beforehand.
"""

from typing import NamedTuple

from msgspec.structs import replace

from pipeline.output.dialects import Dialect
from pipeline.output.rows import encode_row
from transforms.article import Article
from transforms.message import Place
from transforms.record import Failure, Record

# Kafka's framing of a batch with one message takes under 100 bytes.
_FRAMING_BYTES = 128
# What is left of a cause, and of a file's name, when even they are too much.
_LAST_RESORT_CHARS = 60
STAGE = "write"


class Encoded(NamedTuple):
    key: bytes
    value: bytes

    @property
    def size(self) -> int:
        return len(self.key) + len(self.value) + _FRAMING_BYTES


def encode(record: Record, dialect: Dialect = "plain") -> Encoded:
    """Key by identifier, else by place: a compacted topic refuses a message without a key."""
    key = record.article.identifier or str(record.message.place)
    return Encoded(key.encode(errors="replace"), encode_row(record, dialect))


def encode_within(record: Record, dialect: Dialect, topic: str, limit: int) -> Encoded | Record:
    """Return the message of an article or a discard, or else the record as a failure."""
    try:
        encoded = encode(record, dialect)
    except (TypeError, ValueError, OverflowError) as error:  # from a user's stage, or an odd date
        return record.failed(STAGE, f"cannot be written as JSON: {error}")
    if encoded.size <= limit:
        return encoded
    return record.failed(STAGE, too_large(encoded, topic, limit))


def too_large(encoded: Encoded, topic: str, limit: int) -> str:
    return f"too large for the topic {topic}: {encoded.size:,} bytes, over its {limit:,}"


def encode_failure(record: Record, limit: int) -> Encoded:
    """Return a failure's message: whole, else without its payload, else with only its place."""
    assert isinstance(record.verdict, Failure)
    message = replace(record.message, payload=None)
    for attempt in (record, replace(record, message=message)):
        try:
            if (encoded := encode(attempt)).size <= limit:
                return encoded
        except (TypeError, ValueError):
            break
    place = message.place
    if len(str(place)) > limit // 4:
        place = Place(file=str(place)[-_LAST_RESORT_CHARS:])
    bare = Record(replace(message, place=place, capture=None), Article())
    cause = record.verdict.cause
    encoded = encode(bare.failed(record.verdict.stage, cause))
    if encoded.size <= limit:
        return encoded
    return encode(bare.failed(record.verdict.stage, cause[:_LAST_RESORT_CHARS]))
