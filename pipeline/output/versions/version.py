"""An article as a store holds it: its values, and the record that each part came from."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from pipeline.output.columns import flat_row
from pipeline.output.dialects import STAND_INS, Dialect
from pipeline.output.versions.parts import PARTS, RATING, Fullness, fullness
from pipeline.output.versions.times import Times, instant, times_of
from transforms.article import Article, readable_article
from transforms.candidates import Crawled
from transforms.message import Message
from transforms.record import Record

_NO_MESSAGE = Message(None)


class Origin(NamedTuple):
    """``record`` is a digest of the input record, or None where the store did not keep one."""

    record: str | None
    times: Times
    fullness: Fullness


class Version(NamedTuple):
    """Of ``crawled``, only the rating is used. ``origins`` has every part."""

    article: Article
    crawled: Crawled
    dialect: Dialect
    origins: Mapping[str, Origin]

    def flat_row(self) -> dict[str, Any]:
        return flat_row(Record(_NO_MESSAGE, self.article, self.crawled), self.dialect)

    def packed_origins(self) -> list[Any]:
        """Return JSON: for each record, its digest, its times and the parts kept from it."""
        parts: dict[tuple[str | None, Times], dict[str, int]] = defaultdict(dict)
        for part, origin in self.origins.items():
            parts[origin.record, origin.times][part] = int(origin.fullness)
        return [[record, list(times), kept] for (record, times), kept in parts.items()]


def version_of(record: Record, dialect: Dialect) -> Version:
    message = record.message
    # The place is left out: a record is the same in any file or topic.
    digest = hashlib.sha256(message.payload or repr(record.article).encode())
    digest.update(msgspec.json.encode(message.capture))
    origins = _origins(record.article, record.crawled, digest.hexdigest()[:16])
    return Version(record.article, record.crawled, dialect, origins)


def stored_version(row: Mapping[str, Any], packed: Any, article: Article | None = None) -> Version:
    """Read a flat row in any dialect. ``article`` is given by a store that holds it as well."""
    dialect: Dialect = "plain"
    crawled = Crawled()
    if "calculatedRating" in row or "calculateRating" in row:
        dialect = "fandango-v1" if "author" in row else "fandango"
        row = _without_stand_ins(row)
        rating, detail = row.get("calculatedRating"), row.get("calculatedRatingDetail")
        crawled = Crawled(rating=rating, rating_detail=detail)
    article = article or readable_article(row)
    origins = _origins(article, crawled, None)
    shape = list[tuple[str | None, Times, dict[str, Fullness]]]
    for record, times, parts in msgspec.convert(packed or [], shape):
        origins |= {part: Origin(record, times, parts[part]) for part in parts if part in origins}
    return Version(article, crawled, dialect, origins)


def _without_stand_ins(row: Mapping[str, Any]) -> dict[str, Any]:
    known = {key: value for key, value in row.items() if value not in STAND_INS}
    for key in ("datePublished", "dateModified", "dateCreated"):
        if not (isinstance(known.get(key), str) and instant(known[key])):
            known.pop(key, None)
    is_estimated = known.pop("publishDateEstimated", None) == "yes"
    if is_estimated and known.get("datePublished") == known.get("dateCreated"):
        known.pop("datePublished", None)
    if known.get("publisher") and isinstance(known["publisher"], list):
        known["publisher"] = known["publisher"][0]
    return known | {
        "authors": known.get("authors") or known.get("author") or (),
        "publishDateEstimated": is_estimated and "datePublished" in known,
    }


def _origins(article: Article, crawled: Crawled, record: str | None) -> dict[str, Origin]:
    times = times_of(article)
    origins = {part: Origin(record, times, fullness(article, part)) for part in PARTS}
    if crawled.rating not in (None, *STAND_INS) or crawled.rating_detail:
        origins[RATING] = Origin(record, times, Fullness.WHOLE)
    return origins
