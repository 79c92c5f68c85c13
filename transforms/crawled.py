"""What the crawler said, under one set of names whichever crawler it was."""

import msgspec


class Crawled(msgspec.Struct, frozen=True):
    """The crawler's claims, which later stages check. Text is mended; dates are as written.

    ``html`` is text when it came inside JSON, and bytes when its encoding is still to be found.
    """

    has_identifier: bool = False  # a supplied one is a key in other systems, and never rewritten
    bylines: tuple[str, ...] = ()
    language: str | None = None
    site_name: str | None = None
    date_published: str | None = None
    date_estimated: bool = False
    date_modified: str | None = None
    date_created: str | None = None
    top_image: str | None = None
    images: tuple[str, ...] = ()
    html: str | bytes | None = None
    pdf: bytes | None = None
    content_type: str | None = None
    status: int | None = None
    rating: int | float | None = None
    rating_detail: str | None = None
