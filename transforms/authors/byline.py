"""A candidate for an article's byline."""

import msgspec

CRAWLER = "crawler"  # the source of a raw record's own bylines


class Byline(msgspec.Struct, frozen=True):
    """Text that may name authors, and where it stood, such as ``json_ld``.

    ``is_name`` says that markup gave the text as one author's name, so it may be a pen name.
    Bylines with the same ``source`` and ``block`` are read together; other blocks are rivals.
    """

    text: str
    source: str
    is_name: bool = False
    block: int = 0
