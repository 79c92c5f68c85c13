"""A page's visible text as a flat list of blocks, with the boxes that hold them.

It is plain data. A box's or an embedded thing's ``number`` is its index in its list.
"""

from collections.abc import Iterator
from typing import final

Attributes = dict[str, str | None]


@final
class Box:
    """A block-level element. It holds ``blocks[start:end]``, and the root is its own parent."""

    number: int
    tag: str
    parent: int
    depth: int
    start: int
    end: int
    classes: str | None
    hints: int

    def __init__(self, number: int, tag: str, parent: int, depth: int, start: int) -> None:
        self.number, self.tag, self.parent, self.depth = number, tag, parent, depth
        self.start = self.end = start
        self.classes, self.hints = None, 0


@final
class Block:
    """A paragraph, heading, list item or cell: a run of text with no box inside it.

    ``parts`` are its text nodes as they stand, and each link spans ``parts[start:end]``.
    """

    text: str
    box: int
    parts: list[str]
    links: list[tuple[int, int, str]]
    linked: float  # the share of its text that is in links
    hints: int  # those of the inline elements that hold most of its text

    def __init__(
        self, text: str, box: int, parts: list[str], links: list[tuple[int, int, str]]
    ) -> None:
        self.text, self.box, self.parts, self.links = text, box, parts, links
        self.linked, self.hints = 0.0, 0


@final
class Embedded:
    """An image, video or frame, in a box and before the block of index ``position``."""

    number: int
    tag: str
    box: int
    position: int
    href: str | None  # of the link around it

    def __init__(self, number: int, tag: str, box: int, position: int, href: str | None) -> None:
        self.number, self.tag, self.box, self.position, self.href = number, tag, box, position, href


@final
class Outline:
    """Boxes, blocks and embedded things, each in document order."""

    boxes: list[Box]
    blocks: list[Block]
    embedded: list[Embedded]
    list_starts: dict[int, str]  # by box, as <ol start> states them

    def __init__(self) -> None:
        self.boxes, self.blocks, self.embedded, self.list_starts = [], [], [], {}

    def around(self, box: int) -> Iterator[Box]:
        """Yield a box, then those around it, short of the page's body."""
        while box:
            yield self.boxes[box]
            box = self.boxes[box].parent


# Stands in ``parts`` for a <br>. It is the Unicode line separator, so it counts as a space.
LINE_BREAK = "\u2028"
