"""Says where a block of a page stands: beside the headline, in the text, or in the furniture."""

import functools
import re

from selectolax.lexbor import LexborNode

from side_inputs.calendar_words import fold
from side_inputs.word_lists import words
from transforms.page.hints import hint
from transforms.page.outline import Outline

_PARTS = (
    "comments related teaser sidebar aside widget footer header menu caption media byline "
    "dateline cell list_item heading hidden embed quote notice dialog consent article_element"
)
_PART_BITS = tuple((f"in_{name}", hint(name)) for name in _PARTS.split())
# In blocks: a byline, a standfirst, a caption and share buttons can all precede the date.
_NEAR = 3
_FAR = 12
_MAX_HEADING_CHARS = 30
_MAX_DEPTH = 200


class Layout:
    """The blocks at which a page's headline stands, and its text starts and ends."""

    def __init__(self, outline: Outline, headline: LexborNode | None, body: list[LexborNode]):
        self.outline = outline
        self._boxes = {box.node.mem_id: index for index, box in enumerate(outline.boxes)}
        boxes = outline.boxes
        top = self.box_around(headline) if headline else 0
        first = self.box_around(body[0]) if body else 0
        self.start = boxes[first].start
        self.end = boxes[self.box_around(body[-1])].end if body else len(outline.blocks)
        self.headline = boxes[top].start if top else self.start
        # What the boxes around the article are called says nothing about a date inside it.
        self._hints = {0: 0}
        for box in (top, first):
            while box:
                self._hints[box] = 0
                box = boxes[box].parent

    def box_around(self, node: LexborNode | None) -> int:
        """Return the innermost box that is or holds a node."""
        for _ in range(_MAX_DEPTH):
            if node is None:
                break
            if (box := self._boxes.get(node.mem_id)) is not None:
                return box
            node = node.parent
        return 0

    def zone(self, position: int) -> str:
        ahead = position - self.headline
        if position > self.end - 1 and ahead > _NEAR:
            past = position - self.end
            return "post_end" if past < _NEAR else "below_post" if past < _FAR else "page_end"
        if ahead < 0:
            return "over_headline" if ahead >= -_NEAR else "above" if ahead >= -_FAR else "page_top"
        if ahead <= _NEAR:
            return "under_headline"
        if position <= self.start:
            return "before_text" if ahead <= 2 * _FAR else "far_before_text"
        return "text_end" if position >= self.end - 2 else "in_text"

    def traits(self, box: int, position: int, hints: int = 0) -> tuple[str, ...]:
        """Return the zone, then the parts of the page that hold the box."""
        path = []
        while box not in self._hints:
            path.append(box)
            box = self.outline.boxes[box].parent
        inherited = self._hints[box]
        for box in reversed(path):
            inherited = self._hints[box] = inherited | self.outline.boxes[box].hints
        return (self.zone(position), *_parts(inherited | hints))

    def heading(self, topic: str) -> int | None:
        """Return the first block after the headline that is a heading such as "References"."""
        names = _headings(topic)
        for position in range(self.headline + 1, len(self.outline.blocks)):
            block = self.outline.blocks[position]
            short = len(block.text) <= _MAX_HEADING_CHARS and not block.links
            if short and re.sub(r"^\d+\s|:$", "", fold(block.text)) in names:
                return position
        return None


@functools.lru_cache(maxsize=4096)
def _parts(hints: int) -> tuple[str, ...]:
    return tuple(name for name, bit in _PART_BITS if hints & bit)


@functools.cache
def _headings(topic: str) -> frozenset[str]:
    return frozenset(map(fold, words("dates", topic)))
