"""The article record, as the ``plain`` dialect writes it."""

import contextlib
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

import msgspec

T = TypeVar("T")

# Every format, table and index derives its columns from Article and from these marks.
_DATE = msgspec.Meta(extra={"is_date": True})
_FILTERED_BY = msgspec.Meta(extra={"is_filtered_by": True})


class Finding(msgspec.Struct, Generic[T], frozen=True):
    """A value, where it came from, and how far to trust it, from 0 to 1."""

    value: T
    source: str
    confidence: float


class Evidence(msgspec.Struct, frozen=True):
    """Where the value of one field came from."""

    source: str
    confidence: float


class Topic(msgspec.Struct, frozen=True):
    label: str
    score: float


class Keyphrase(msgspec.Struct, frozen=True):
    phrase: str
    score: float


class Entity(msgspec.Struct, frozen=True):
    """A ``person``, ``organization`` or ``location``, and its forms as the text spells them."""

    name: str
    type: str
    mentions: tuple[str, ...]
    count: int


class ClaimReview(msgspec.Struct, frozen=True, rename="camel"):
    """A claim and a fact-checker's verdict on it, as the page's markup states them."""

    claim: str | None = None
    rating: str | None = None
    rating_value: float | None = None
    best_rating: float | None = None
    worst_rating: float | None = None
    claimant: str | None = None
    claim_date: Annotated[str | None, _DATE] = None
    claim_urls: tuple[str, ...] = ()


class Article(msgspec.Struct, frozen=True, rename="camel"):
    """An article. Unknown is None or empty. ``docs/records.md`` defines each field."""

    identifier: str = ""
    url: str | None = None
    source_domain: Annotated[str | None, _FILTERED_BY] = None
    headline: str | None = None
    article_body: str | None = None
    description: str | None = None
    language: Annotated[str | None, _FILTERED_BY] = None
    document_type: str = "news"
    authors: tuple[str, ...] = ()
    organizations: tuple[str, ...] = ()
    publisher: Annotated[str | None, _FILTERED_BY] = None
    resembles: str | None = None
    country: str | None = None
    country_code: Annotated[str | None, _FILTERED_BY] = None
    nationality: str | None = None
    date_published: Annotated[str | None, _DATE] = None
    publish_date_estimated: bool = False
    date_modified: Annotated[str | None, _DATE] = None
    date_created: Annotated[str | None, _DATE] = None
    top_image: str | None = None
    images: tuple[str, ...] = ()
    videos: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    topics: tuple[Topic, ...] = ()
    keyphrases: tuple[Keyphrase, ...] = ()
    signals: tuple[str, ...] = ()
    evidence: dict[str, Evidence] = {}
    entities: tuple[Entity, ...] = ()
    claim_reviews: tuple[ClaimReview, ...] = ()
    extra: dict[str, Any] = {}


def first_instant(date: str) -> datetime:
    """Return the start of an article's date, which has any precision from a year to a second."""
    return datetime.fromisoformat(date + "YYYY-01-01"[len(date) :])


def readable_article(row: Mapping[str, Any]) -> Article:
    """Read a plain row, less any value to which another program has given another type."""
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(row, Article)
    readable = {}
    for key, value in row.items():
        with contextlib.suppress(msgspec.ValidationError):
            msgspec.convert({key: value}, Article)
            readable[key] = value
    return msgspec.convert(readable, Article)
