"""Says where a block of a page stands: beside the headline, in the text, or in the furniture."""

import functools
import re
from typing import final

from side_inputs.languages.calendar_words import fold
from side_inputs.languages.word_lists import words
from transforms.documents.html.hints import hint
from transforms.documents.html.outline import Box, Outline
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import Element, Tree
from transforms.fields.dates.parsing.times import any_of

_PARTS = (
    "comments related teaser sidebar aside widget footer header menu caption figure media byline "
    "dateline cell list_item heading hidden embed quote notice dialog consent article_element"
)
_PART_BITS = tuple((f"in_{name}", hint(name)) for name in _PARTS.split())
_BYLINE = hint("byline", "dateline")
_BESIDE = hint("aside", "sidebar")
_COMMENTS = hint("comments")
_OF_OTHERS = hint("related", "teaser", "comments", "embed", "quote", "figure", "article_element")
# Author, date, section, reading time and share buttons, with no heading and no title in a link.
_MAX_FACT_BLOCKS = 12
_MAX_FACT_LINK_WORDS = 3
# In blocks: a byline, a standfirst, a caption and share buttons can all precede the date.
_NEAR = 3
_FAR = 12
_MAX_HEADING_CHARS = 40
_MAX_DEPTH = 200
_TABLE_DEPTH = 6
_HEADING_TAGS = frozenset({"h2", "h3", "h4", "h5"})


@final
class Layout:
    """The blocks at which a page's headline stands, and its text starts and ends."""

    outline: Outline
    tree: Tree
    url: str | None
    has_headline: bool
    headline: int
    start: int
    end: int
    post: Box
    _hints: dict[int, int]
    _post_start: int
    _frame_start: int
    _article: range

    def __init__(self, page: ParsedPage) -> None:
        self.outline = outline = page.outline
        self.url = page.url
        self.has_headline = bool(page.heading and page.heading.box)
        boxes, body = outline.boxes, page.body_blocks
        self.tree = page.tree
        top: int = (page.heading.box if page.heading else None) or 0
        first = outline.blocks[body[0]].box if body else 0
        self.start = body[0] if body else 0
        self.end = body[-1] + 1 if body else len(outline.blocks)
        self.headline = boxes[top].start if top else self.start
        # What the boxes around the article are called says nothing about a date inside it.
        self._hints = {0: 0}
        self._post_start = self._frame_start = 0
        self.post = boxes[0]
        self._article = range(0)
        box: int
        for box in (top, first):
            while box:
                self._hints[box] = 0
                if boxes[box].start <= self.headline and boxes[box].end > self.start:
                    self._post_start = max(self._post_start, boxes[box].start)
                    self.post = boxes[box] if boxes[box].depth > self.post.depth else self.post
                    if boxes[box].tag == "article" and not self._article:
                        self._article = range(boxes[box].start, boxes[box].end)
                    if boxes[box].tag in ("article", "main"):
                        self._frame_start = boxes[box].start
                box = boxes[box].parent

    def box_around(self, element: Element) -> int:
        return self.tree.box_around(element, _MAX_DEPTH)

    def position_of(self, box: Box) -> int:
        """Place what shows no text: in the post's own box, it speaks for the whole post."""
        return (
            self.headline
            if box.start <= self.headline < box.end and box is not self.outline.boxes[0]
            else box.start
        )

    def remoteness(self, position: int) -> int:
        """Count the blocks to the headline, or to the post's foot, which is the second place."""
        return min(abs(position - self.headline), abs(position - self.end) + _NEAR + 1)

    def zone(self, position: int) -> str:
        ahead = position - self.headline
        if position >= self.end and ahead > 1:
            past = position - self.end
            return "post_end" if past < _NEAR else "below_post" if past < _FAR else "page_end"
        if ahead < 0:
            return "over_headline" if ahead >= -_NEAR else "above" if ahead >= -_FAR else "page_top"
        if ahead <= _NEAR:
            return "under_headline" if position <= self.start + 1 else "text_start"
        if position <= self.start:
            return "before_text" if ahead <= 2 * _FAR else "far_before_text"
        return "text_end" if position >= self.end - 2 else "in_text"

    def traits(self, box: int, position: int, hints: int = 0) -> tuple[str, ...]:
        """Return the zone, then the parts of the page that hold the box."""
        path, inner = [], box
        while box not in self._hints:
            path.append(box)
            box = self.outline.boxes[box].parent
        inherited: int = self._hints[box]
        for box in reversed(path):
            inherited = self._hints[box] = inherited | self.outline.boxes[box].hints
        zone, hints = self.zone(position), inherited | hints
        if hints & _BYLINE and not hints & _OF_OTHERS:
            if hints & _BESIDE and position in self._article and self._is_fact_column(inner):
                hints &= ~_BESIDE
            if zone == "in_text" and position <= self.start + _NEAR:
                # The text began with a standfirst, which the byline follows.
                zone = "text_start"
        if hints & _COMMENTS and self._precedes_replies(position):
            hints &= ~_COMMENTS
        traits = (zone, *_parts(hints))
        if position < self._post_start:
            framed = position < self._frame_start or "in_header" in traits or "in_menu" in traits
            # Blogs head each day's posts with its date.
            framed = framed and not ("in_heading" in traits and "over_headline" in traits)
            # An article has a header of its own.
            framed = framed and position not in self._article
            traits += ("in_masthead" if framed else "before_post",)
        if "in_cell" in traits and self._is_in_data_table(path[0] if path else box):
            traits += ("in_data_table",)
        return traits

    def _is_fact_column(self, box: int) -> bool:
        """An article keeps its own byline and date in an aside, as it does lists of others."""
        boxes = self.outline.boxes
        for _ in range(_TABLE_DEPTH):
            if boxes[box].hints & _BESIDE:
                held = self.outline.blocks[boxes[box].start : boxes[box].end]
                return len(held) <= _MAX_FACT_BLOCKS and not any(
                    boxes[block.box].tag in _HEADING_TAGS
                    or (block.linked > 0.5 and len(block.text.split()) > _MAX_FACT_LINK_WORDS)
                    for block in held
                )
            box = boxes[box].parent
        return False

    def _precedes_replies(self, position: int) -> bool:
        """A forum's opening post, and a byline with a count of comments, are marked as replies."""
        if not self.headline < position < min(self.end, self.headline + _FAR):
            return False
        return position <= max(self.start + 1, self.headline + 1)

    def _is_in_data_table(self, box: int) -> bool:
        """Old pages are laid out in tables too, but those have no header cells."""
        boxes = self.outline.boxes
        for _ in range(_TABLE_DEPTH):
            if boxes[box].tag == "table":
                return "th" in [inner.tag for inner in boxes[box : box + _TABLE_DEPTH]]
            box = boxes[box].parent
        return False

    def sections(self, until: int) -> dict[str, int]:
        """Return where the ``contents``, ``references`` and ``comments`` have their headings."""
        found: dict[str, int] = {}
        blocks = self.outline.blocks
        for box in self.outline.boxes:
            if box.start > until:
                break
            if box.tag in _HEADING_TAGS and self.headline < box.start < box.end:
                match = _sections().match(fold(blocks[box.start].text[:_MAX_HEADING_CHARS]))
                # Above the text, "3 comments" is a counter beside the byline.
                if (
                    match
                    and match.lastgroup
                    and (match.lastgroup == "contents" or box.start > self.start)
                ):
                    found.setdefault(match.lastgroup, box.start)
        return found


@functools.lru_cache(maxsize=4096)
def _parts(hints: int) -> tuple[str, ...]:
    return tuple(name for name, bit in _PART_BITS if hints & bit)


@functools.cache
def _sections() -> re.Pattern[str]:
    contents, references, comments = (
        any_of([fold(word) for word in words("dates", topic)])
        for topic in ("contents", "references", "comments")
    )
    return re.compile(
        rf"(?P<contents>{contents}):?$|(?:\d+\s)?(?P<references>{references}):?$"
        rf"|(?P<comments>(?:\d+|one)\s(?:{comments})\b|(?:{comments})[\s:(\d)]*$)"
    )
