"""A candidate for an article's byline."""

import msgspec


class Byline(msgspec.Struct, frozen=True):
    """Text that may name authors, and where it stood, such as ``json_ld``."""

    text: str
    source: str
