"""Replays stored failures: from their payload, or else from their place."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import msgspec
from msgspec.structs import replace

from pipeline.sources.skipped import Skipped
from transforms.decode.envelopes import records_in
from transforms.decode.fields import encodable
from transforms.decode.names import Mapped
from transforms.decode.raw import parse_json
from transforms.message import Capture, Message, Place
from transforms.record import BadRecordError

Found = Message | Skipped
ReadPath = Callable[[str], Iterable[Found]]
FetchFromKafka = Callable[[Place], Message]

# Every message is searched, and in a failure only the identifier and URL precede the cause.
_CAUSE_WITHIN_BYTES = 32 * 1024


class FailureRow(msgspec.Struct, frozen=True, kw_only=True):
    """A failure as it is stored. A payload that is not UTF-8 stands in ``payload_base64``."""

    identifier: str | None = None
    url: str | None = None
    stage: str
    cause: str
    place: Place
    capture: Capture | None = None
    payload: str | None = None
    payload_base64: bytes | None = None


def replayed(message: Message) -> Message:
    """Return the original message if this one holds a stored failure, else this one.

    Where the failure was stored without its payload, the result has only a place and a fault.
    """
    payload = message.payload
    if message.capture or not payload or payload.find(b'"cause"', 0, _CAUSE_WITHIN_BYTES) < 0:
        return message
    try:
        # Written and read again, which mends any lone surrogate: the place must be writable.
        text = encodable(json.dumps(parse_json(payload), ensure_ascii=False))
        row = msgspec.json.decode(text, type=FailureRow)
    except (BadRecordError, msgspec.DecodeError, RecursionError):
        return message
    original = row.payload_base64 if row.payload is None else row.payload.encode()
    return Message(original, row.place, row.capture, fault=row.cause if original is None else None)


def with_replays(
    found: Iterable[Found], read_path: ReadPath, fetch: FetchFromKafka | None, mapped: Mapped = ()
) -> Iterator[Found]:
    """Put its records in place of each list, and the original in place of each stored failure.

    Each file is searched once, at the end.
    """
    wanted: dict[str, list[Message]] = defaultdict(list)
    for one in found:
        if not isinstance(one, Message):
            yield one
        elif (original := replayed(one)) is one or original.payload is not None:
            yield from records_in(original, mapped)
        elif original.place.file:
            wanted[original.place.file].append(original)
        elif original.place.topic and fetch:
            yield from records_at(original.place, fetch(original.place), mapped)
        elif original.place.topic:
            yield replace(original, fault="its payload is only in Kafka: name it with --broker")
        else:
            yield original
    for path, failures in wanted.items():
        yield from _found_again(read_path(path), failures, mapped)


def records_at(place: Place, message: Message, mapped: Mapped = ()) -> list[Message]:
    """Return those of a message's records that a failure's place stands for."""
    records = records_in(replace(message, place=replace(message.place, within=None)), mapped)
    return [one for one in records if place.within in (None, one.place.within)] or records


def _found_again(
    found: Iterable[Found], failures: list[Message], mapped: Mapped
) -> Iterator[Message]:
    missing = {failure.place: failure for failure in failures}
    stretches = [place for place in missing if place.onwards]
    gone, reached = "it is no longer in its file", set()
    for one in found:
        if not isinstance(one, Message):
            continue
        reached |= {at.after for at in stretches if at.after and _is_in(one.place, at.after)}
        begun = (stretch for stretch in stretches if not stretch.after or stretch.after in reached)
        places = [stretch for stretch in begun if _holds(stretch, one.place)]
        places += [one.place] * (one.place in missing)
        for record in records_in(one, mapped):
            if places or record.place in missing:
                for place in (record.place, *places):
                    missing.pop(place, None)
                yield record
        if one.place.onwards and one.fault and not places:
            gone = one.fault
    yield from (replace(failure, fault=f"cannot replay: {gone}") for failure in missing.values())


def _holds(stretch: Place, place: Place) -> bool:
    def position(of: Place) -> tuple[int, int]:
        return of.row or of.offset or 0, of.line or of.item or 0

    if stretch.member and not _is_in(place, stretch.member):
        return False
    if (stretch.after and _is_in(place, stretch.after)) or stretch.sheet not in (None, place.sheet):
        return False
    is_before_end = stretch.end is None or position(place)[0] < stretch.end
    return position(stretch) <= position(place) and is_before_end


def _is_in(place: Place, member: str) -> bool:
    return f"{place.member}/".startswith(f"{member}/")
