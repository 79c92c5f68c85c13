"""Tells the records in a JSON value from the objects around them."""

from collections.abc import Iterator
from typing import Any

from transforms.decode.matching import Matched, match
from transforms.decode.names import Mapped
from transforms.record import BadRecordError

BODIES = frozenset({"text", "html", "pdf"})
_TITLE, _URL = frozenset({"title"}), frozenset({"url"})
_NAMES = _TITLE | _URL
# A record needs at least one. An object with none is some other kind of message.
_CONTENT = BODIES | _NAMES
# Where APIs and feeds put records. Beside a story, other keys hold its comments, links or images.
CONTAINER_KEYS = frozenset(
    {"data", "articles", "article", "items", "entries", "results", "result", "records", "docs"}
    | {"documents", "posts", "stories", "news", "hits", "response", "payload"}
)
_OWN_KEYS = frozenset({"authors", "author", "images", "videos", "movies", "keywords"})
# A search server's reply has its records this deep: hits.hits[0]._source.
_MAX_DEPTH = 4
MAX_KEY_CHARS = 100


class RecordFinder:
    """Tells records from other objects, by the fields that they have under any name."""

    def __init__(self, mapped: Mapped) -> None:
        self._mapped = mapped
        # Each object is asked about several times, and all of them outlive the finder.
        self._matches: dict[int, Matched] = {}

    def _matched(self, value: dict[str, Any]) -> Matched:
        if id(value) not in self._matches:
            self._matches[id(value)] = match(value, self._mapped)
        return self._matches[id(value)]

    def is_mapped(self, value: dict[str, Any]) -> bool:
        """Say whether ``--field`` finds its content in an object, which so is no envelope."""
        pairs = [pair for pair in self._mapped if pair[0] in _CONTENT and pair[1]]
        return any(pair not in self._matched(value).lacking for pair in pairs)

    def is_record(self, value: dict[str, Any]) -> bool:
        return not _CONTENT.isdisjoint(self._matched(value).named)

    def has(self, value: dict[str, Any], fields: frozenset[str]) -> bool:
        found = self._matched(value).found
        given = (found[field][1] for field in fields if field in found)
        return any(one and not isinstance(one, dict | list) for one in given)

    def is_story(self, value: dict[str, Any]) -> bool:
        return self.has(value, BODIES) or (self.has(value, _TITLE) and self.has(value, _URL))

    def is_whole(self, value: dict[str, Any]) -> bool:
        return self.has(value, BODIES) and self.has(value, _NAMES)

    def key_of_records(self, value: dict[str, Any]) -> str | None:
        """Return the key that holds the records, or None if the object is one or has none."""
        has_body, has_name = self.has(value, BODIES), self.has(value, _NAMES)
        keys = []
        for key, inner in value.items():
            is_usual = key in CONTAINER_KEYS
            if (
                not isinstance(inner, dict | list)
                or key in _OWN_KEYS
                or (has_body and not is_usual)
            ):
                continue
            found = list(self.records_under(inner))
            has_whole, has_story = any(map(self.is_whole, found)), any(map(self.is_story, found))
            if has_body or has_name:
                keys += [key] * (has_whole or (is_usual and has_story and not has_body))
            else:
                keys += [key] * (has_story or (is_usual and bool(found)))
        names = " and ".join(repr(key[:MAX_KEY_CHARS]) for key in keys[:3])
        if len(keys) > 1:
            raise BadRecordError(f"ambiguous record: fields {names} each hold records")
        if keys and has_name and (has_body or keys[0] not in CONTAINER_KEYS):
            why = f"it may be one itself, and field {names} has more"
            raise BadRecordError(f"ambiguous record: {why}")
        return keys[0] if keys else None

    def records_under(self, value: Any, depth: int = _MAX_DEPTH) -> Iterator[dict[str, Any]]:
        if isinstance(value, dict) and self.is_record(value):
            yield value
        if isinstance(value, dict) and not self.has(value, BODIES):
            value = [inner for key, inner in value.items() if key not in _OWN_KEYS]
        if isinstance(value, list) and depth:
            for inner in value:
                yield from self.records_under(inner, depth - 1)
