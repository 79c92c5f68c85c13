"""The names that crawlers and exports give to a record's fields. ``docs/records.md`` lists them."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from side_inputs.platform.errors import CannotRunError
from transforms.decode import shapes
from transforms.decode.shapes import Shape

# The pairs of ``--field``: our name for a field, and the user's.
Mapped = tuple[tuple[str, str], ...]

# A value of the wrong type under one of these very spellings is a fault of the record.
_OURS: dict[str, tuple[Shape, str]] = {
    "identifier": (shapes.text_or_number, ""),
    "url": (shapes.text, ""),
    "source_domain": (shapes.text, "sourceDomain"),
    "html": (shapes.markup, ""),
    "pdf": (shapes.pdf, ""),
    "title": (shapes.text, "headline"),
    "text": (shapes.text, "maintext articleBody"),
    "description": (shapes.text, "summary"),
    "authors": (shapes.names, "author"),
    "language": (shapes.text, ""),
    "site_name": (shapes.text, ""),
    "date_published": (shapes.text_or_number, "date_publish publish_date datePublished"),
    "date_modified": (shapes.text_or_number, "date_modify dateModified"),
    "date_created": (shapes.text_or_number, "date_download dateCreated"),
    "publish_date_estimated": (shapes.anything, "publishDateEstimated"),
    "top_image": (shapes.text, "image_url topImage"),
    "images": (shapes.addresses, ""),
    "videos": (shapes.addresses, "movies"),
    "keywords": (shapes.names, ""),
    "http_status": (shapes.anything, ""),
    "calculatedRating": (shapes.anything, "calculateRating"),
    "calculatedRatingDetail": (shapes.text, "calculateRatingDetail"),
}
# These can mean other things too, so each is read only if its value has the shape. After a
# colon stands a field of the one export in which the name has that meaning.
_OTHERS: tuple[tuple[str, Shape, str], ...] = (
    ("url", shapes.address, "link article_url web_url responded_url requested_url"),
    ("url", shapes.address, "document_identifier source_url source:source-hostname"),
    ("source_domain", shapes.host, "domain hostname source_common_name"),
    ("html", shapes.page, "content body raw_html"),
    ("text", shapes.text, "content body plain_text full_text article_text story_text raw_text"),
    ("text", shapes.sections, "body"),
    ("description", shapes.text, "excerpt"),
    ("authors", shapes.names, "byline"),
    ("language", shapes.text, "lang"),
    ("site_name", shapes.text, "source-hostname source_name media_name publisher"),
    ("site_name", shapes.named_object, "source"),
    ("date_published", shapes.text_or_number, "published_at published_date publishing_date"),
    ("date_published", shapes.date, "publication_date pub_date published date"),
    ("date_modified", shapes.date, "modified_at"),
    ("date_created", shapes.date, "crawl_date crawled_at indexed_date collect_date filedate"),
    ("date_seen", shapes.date, "date_seen seendate dateadded"),
    ("top_image", shapes.address, "url_to_image social_image sharing_image image"),
    ("keywords", shapes.names, "topics:publishing_date"),
    ("keywords", shapes.parted_by_semicolons, "tags:source-hostname"),
)
FIELDS = (*_OURS, "date_seen")
# Longer than any that we read, and than any that is worth remembering.
_MAX_NAME_CHARS = 40
_NOT_A_LETTER = re.compile(r"[\W_]+")


class Meaning(NamedTuple):
    """A field that a name can stand for. Of several names, the lowest ``rank`` is read."""

    rank: int
    field: str
    shape: Shape
    beside: str = ""


def folded(name: str) -> str:
    """Return a name without its case, spaces and punctuation: ``Publish Date`` is ours too."""
    return _NOT_A_LETTER.sub("", name.casefold())


def meanings_of(name: str) -> tuple[Meaning, ...]:
    """Return what a record's field may stand for, likeliest first."""
    return _meanings(name) if len(name) <= _MAX_NAME_CHARS else ()


def field_named(column: str, mapped: Mapped = ()) -> str | None:
    """Return our name for a column, by its name alone."""
    for field, theirs in mapped:
        if theirs and is_same(column, theirs):
            return field
    # ``content`` is a page only if its value shows it, and ``source`` a name likewise.
    by_value = (shapes.page, shapes.named_object)
    usual = (one for one in meanings_of(column) if not one.beside and one.shape not in by_value)
    return next((one.field for one in usual if one.field not in dict(mapped)), None)


def mapped_fields(pairs: Iterable[tuple[str, str]]) -> Mapped:
    """Check the pairs of ``--field``, in which any usual name can stand for ours."""
    mapped: dict[str, str] = {}
    for name, column in pairs:
        field = field_named(name.strip())
        if field is None:
            hint = " Did you swap the two?" if field_named(column.strip()) else ""
            raise CannotRunError(f"{name!r} is none of our fields: {', '.join(FIELDS)}.{hint}")
        if mapped.setdefault(field, column.strip()) != column.strip():
            raise CannotRunError(f"{field} is named twice: as {mapped[field]!r} and {column!r}")
    return tuple(mapped.items())


def is_same(name: str, other: str) -> bool:
    return name.strip().casefold() == other.strip().casefold()


@functools.lru_cache(maxsize=4096)
def _meanings(name: str) -> tuple[Meaning, ...]:
    exact, loose = _table()
    return exact.get(name) or loose.get(folded(name), ())


@functools.cache
def _table() -> tuple[dict[str, tuple[Meaning, ...]], dict[str, tuple[Meaning, ...]]]:
    exact: dict[str, tuple[Meaning, ...]] = {}
    loose: dict[str, tuple[Meaning, ...]] = {}
    for rank, (field, shape, spelling, is_ours) in enumerate(_spellings()):
        name, _, beside = spelling.partition(":")
        if is_ours:
            exact[name] = (Meaning(2 * rank, field, shapes.anything),)
        meaning = Meaning(2 * rank + 1, field, shape, beside)
        loose[folded(name)] = (*loose.get(folded(name), ()), meaning)
    return exact, loose


def _spellings() -> Iterator[tuple[str, Shape, str, bool]]:
    for field, (shape, others) in _OURS.items():
        names = [field, *others.split()]
        # news-please has the story in ``maintext``, whatever is in ``text``.
        for name in sorted(names, key=lambda name: name != "maintext"):
            yield field, shape, name, True
    for field, shape, spellings in _OTHERS:
        for spelling in spellings.split():
            yield field, shape, spelling, False
