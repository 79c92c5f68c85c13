"""The article record, as the ``plain`` dialect writes it."""

from datetime import datetime
from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")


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


class Article(msgspec.Struct, frozen=True, rename="camel"):
    """An article. Unknown is None or empty. ``docs/records.md`` defines each field."""

    identifier: str = ""
    url: str | None = None
    source_domain: str | None = None
    headline: str | None = None
    article_body: str | None = None
    description: str | None = None
    language: str | None = None
    document_type: str = "news"
    authors: tuple[str, ...] = ()
    organizations: tuple[str, ...] = ()
    publisher: str | None = None
    country: str | None = None
    country_code: str | None = None
    nationality: str | None = None
    date_published: str | None = None
    publish_date_estimated: bool = False
    date_modified: str | None = None
    date_created: str | None = None
    top_image: str | None = None
    images: tuple[str, ...] = ()
    videos: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    topics: tuple[Topic, ...] = ()
    keyphrases: tuple[Keyphrase, ...] = ()
    signals: tuple[str, ...] = ()
    evidence: dict[str, Evidence] = {}


def first_instant(date: str) -> datetime:
    """Return the start of an article's date, which has any precision from a year to a second."""
    return datetime.fromisoformat(date + "YYYY-01-01"[len(date) :])
