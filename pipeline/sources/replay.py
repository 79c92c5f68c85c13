"""Replays stored failures: from their payload, or else from their place."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from pipeline.output.rows import replayed
from pipeline.sources.skipped import Skipped
from transforms.message import Message, Place

Found = Message | Skipped
ReadPath = Callable[[str], Iterable[Found]]
FetchFromKafka = Callable[[Place], Message]


def with_replays(
    found: Iterable[Found], read_path: ReadPath, fetch: FetchFromKafka | None
) -> Iterator[Found]:
    """Put the original in place of each stored failure. Each file is searched once, at the end."""
    wanted: dict[str, list[Message]] = defaultdict(list)
    for one in found:
        original = replayed(one) if isinstance(one, Message) else one
        if original is one or not isinstance(original, Message) or original.payload is not None:
            yield original
        elif original.place.file:
            wanted[original.place.file].append(original)
        elif original.place.topic and fetch:
            yield fetch(original.place)
        elif original.place.topic:
            yield replace(original, fault="its payload is only in Kafka: name it with --broker")
        else:
            yield original
    for path, failures in wanted.items():
        yield from _found_again(read_path(path), failures)


def _found_again(found: Iterable[Found], failures: list[Message]) -> Iterator[Message]:
    missing = {failure.place: failure for failure in failures}
    stretches = [place for place in missing if place.onwards]
    gone = "it is no longer in its file"
    for one in found:
        if not isinstance(one, Message):
            continue
        places = [stretch for stretch in stretches if _holds(stretch, one.place)]
        if places or one.place in missing:
            for place in (one.place, *places):
                missing.pop(place, None)
            yield one
        elif one.place.onwards and one.fault:
            gone = one.fault
    yield from (replace(failure, fault=f"cannot replay: {gone}") for failure in missing.values())


def _holds(stretch: Place, place: Place) -> bool:
    def position(of: Place) -> tuple[int, int]:
        return of.offset or 0, of.line or of.item or 0

    is_before_end = stretch.end is None or (place.offset or 0) < stretch.end
    return position(stretch) <= position(place) and is_before_end
