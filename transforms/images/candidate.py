"""A candidate for an article's images."""

import msgspec


class ImageCandidate(msgspec.Struct, frozen=True):
    """An image's URL, where it stood, and its declared size in pixels.

    A ``lead`` image stands for the whole article, as a page's ``og:image`` does.
    """

    url: str
    source: str
    width: int | None = None
    height: int | None = None
    lead: bool = False
