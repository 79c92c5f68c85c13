"""The parts of an article. Each is kept from one version, with its evidence and its signals."""

from enum import IntEnum

import msgspec

from transforms.article import Article

TEXT = "text"
RATING = "rating"
# The signals and evidence that belong to no other part, such as those of a user's own stage.
REMARKS = "remarks"

_TOGETHER = {
    TEXT: ("article_body", "document_type", "links", "topics", "keyphrases", "entities"),
    "byline": ("authors", "organizations"),
    "publisher": ("publisher", "resembles"),
    "country": ("country", "country_code", "nationality"),
    "date": ("date_published", "publish_date_estimated"),
    "images": ("top_image", "images"),
}
PART_OF_SIGNAL = {
    "no_body": TEXT,
    "truncated": TEXT,
    "no_byline": "byline",
    "lookalike_domain": "publisher",
    "other_suffix": "publisher",
    "borrowed_name": "publisher",
    "country_mismatch": "country",
    "date_conflict": "date",
    "new_domain": "date",
}
# A record with no text has only its title and URL to infer these from.
INFERRED = ("language", "publisher", "country", REMARKS)
_SPANNING = ("identifier", "signals", "evidence")

_GROUPED = {field: part for part, fields in _TOGETHER.items() for field in fields}
_FIELDS = [field for field in msgspec.structs.fields(Article) if field.name not in _SPANNING]
# Any other field is a part by itself.
PART_OF_FIELD = {field.name: _GROUPED.get(field.name, field.name) for field in _FIELDS}
_PART_OF_KEY = {field.encode_name: PART_OF_FIELD[field.name] for field in _FIELDS}
PARTS = (*dict.fromkeys(PART_OF_FIELD.values()), RATING, REMARKS)


class Fullness(IntEnum):
    MISSING = 0
    PARTIAL = 1
    WHOLE = 2


def part_of_key(key: str) -> str:
    """Return the part of a field that is spelled as in the output, and so of its evidence."""
    return _PART_OF_KEY.get(key, REMARKS)


def part_of_signal(signal: str) -> str:
    return PART_OF_SIGNAL.get(signal, REMARKS)


def fuller_text(fuller_by: int, longer_by: int) -> int:
    """Compare two texts. One that stops early loses to a whole one only if it is shorter too."""
    return fuller_by if fuller_by * longer_by > 0 else 0


def fullness(article: Article, part: str) -> Fullness:
    """Say how fully an article has a part. A rating is not the article's, so it is missing."""
    if part == TEXT:
        is_there, is_partial = bool(article.article_body), "truncated" in article.signals
    elif part == "date":
        evidence = article.evidence.get("datePublished")
        is_there = bool(article.date_published)
        is_partial = (
            article.publish_date_estimated
            or len(article.date_published or "") < len("YYYY-MM-DD")
            or (evidence is not None and evidence.source == "url")
        )
    elif part == RATING:
        is_there = is_partial = False
    else:
        fields = _TOGETHER.get(part, (part,))
        is_there = part == REMARKS or any(getattr(article, field) for field in fields)
        is_partial = part in INFERRED and not article.article_body
    if not is_there:
        return Fullness.MISSING
    return Fullness.PARTIAL if is_partial else Fullness.WHOLE
