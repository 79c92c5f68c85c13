"""An article as the window stores it."""

import hashlib
import zlib
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from transforms.article import Article
from transforms.stories.credits import EDGE_CHARS
from transforms.stories.fingerprints import MAX_CHARS
from transforms.stories.profile import Profile

# No decision reads these, and ``extra`` is the user's own.
_UNUSED = ("images", "videos", "keywords", "topics", "keyphrases", "entities", "claim_reviews")
_EMPTY: dict[str, Any] = {"extra": {}, "description": None, **dict.fromkeys(_UNUSED, ())}
# Headlines are compared piece by piece with whole texts, and go into reports.
_HEADLINE_CHARS = 1000
_MOST_LINKS = 1000
_KEY = np.dtype("<i4")  # PostgreSQL has no unsigned integers


class Entry(NamedTuple):
    """Two deliveries of one article have the same ``digest``. A revised article has another."""

    digest: bytes
    letters: int
    fingerprints: bytes
    content: bytes


def trimmed(article: Article) -> Article:
    """Return what is compared of an article, which bounds its size."""
    text = article.article_body
    if text and len(text) > MAX_CHARS + EDGE_CHARS:
        text = text[:MAX_CHARS] + text[-EDGE_CHARS:]
    headline = article.headline and article.headline[:_HEADLINE_CHARS]
    links = article.links[:_MOST_LINKS]
    return replace(article, article_body=text, headline=headline, links=links, **_EMPTY)


def entry_of(article: Article) -> Entry:
    """Pack an article that is ``trimmed``."""
    profile = Profile(article)
    told = article.identifier, article.url, article.headline, article.article_body
    return Entry(
        hashlib.sha256(msgspec.json.encode((*told, article.date_published))).digest()[:16],
        len(profile.text),
        np.unique(profile.keys()).astype(_KEY).tobytes(),
        zlib.compress(msgspec.json.encode(article), 1),
    )


def article_in(content: bytes) -> Article:
    return msgspec.json.decode(zlib.decompress(content), type=Article)


def keys_in(fingerprints: bytes) -> list[int]:
    keys: list[int] = np.frombuffer(fingerprints, _KEY).tolist()
    return keys
