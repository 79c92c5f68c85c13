"""The stretches of a page's outline where a byline may stand, and the marked elements there."""

from collections.abc import Iterable, Iterator

from transforms.documents.html.hints import hint
from transforms.documents.html.outline import Block, Box
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import Element
from transforms.fields.authors.html.marks import (
    MAX_NAMES_CHARS,
    is_marked,
    is_profile_link,
    speaks_of_author,
)
from transforms.fields.authors.signed_lines import MAX_LINE_CHARS, is_lead_in

_BYLINE = hint("byline")
_OF_OTHERS = hint("comments", "related")
# How far a byline stands from the headline or the text's end: past a standfirst, a picture and
# a row of buttons.
_NEAR_BLOCKS = 20
_BLOCKS_AFTER = 10
_NEAR_CHARS = 900
_BLOCKS_ABOVE = 3
_LAST_PARAGRAPHS = 3
_HOLD_NAMES = frozenset({"a", "span", "b", "strong", "em", "i", "small", "cite", "font"})
_MAX_INLINE = 40  # elements in one short line
_MAX_LEVELS = 4  # from a line up to the box that is marked as the byline


def under_headline(page: ParsedPage) -> list[Block]:
    """Return the blocks that follow the headline, then the few just above it."""
    blocks, heading = page.outline.blocks, page.heading
    if heading is not None and heading.box is not None:
        start, end = heading.start, heading.end
    else:
        start = end = page.body_blocks[0] if page.body_blocks else 0
    return [
        *_nearby(blocks[end : end + _NEAR_BLOCKS]),
        *reversed(blocks[max(start - _BLOCKS_ABOVE, 0) : start]),
    ]


def after_text(page: ParsedPage) -> list[Block]:
    """Return the text's last paragraphs, and the blocks that follow them."""
    last = page.body_blocks[-_LAST_PARAGRAPHS:]
    blocks = page.outline.blocks
    following = blocks[last[-1] + 1 : last[-1] + 1 + _BLOCKS_AFTER] if last else []
    return [*(blocks[at] for at in last), *_nearby(following)]


def _nearby(blocks: list[Block]) -> Iterator[Block]:
    chars = 0
    for block in blocks:
        yield block
        chars += len(block.text)
        if chars > _NEAR_CHARS:
            return


def may_sign(block: Block, surname: str, page: ParsedPage) -> bool:
    """Say cheaply whether a block shows a known author's name, or looks like a byline."""
    if surname.lower() in block.text.lower() or is_lead_in(block.text.partition(" ")[0]):
        return True
    if (block.hints | page.box_hints[block.box]) & _BYLINE:
        return True
    return len(block.text) <= MAX_LINE_CHARS and any(
        is_profile_link(to) for _, _, to in block.links
    )


def hinted(page: ParsedPage) -> list[Block]:
    """Return the blocks, anywhere on the page, that start something like an author's box."""
    outline = page.outline
    starts = {box.start for box in outline.boxes if box.hints & _BYLINE and box.end > box.start}
    blocks = outline.blocks
    return [
        blocks[at]
        for at in range(len(blocks))
        if (blocks[at].hints & _BYLINE or at in starts)
        and not page.box_hints[blocks[at].box] & _OF_OTHERS
    ][:_NEAR_BLOCKS]


def marked_in(blocks: Iterable[Block], page: ParsedPage) -> list[Element]:
    """Return the marked elements around and inside some blocks, each once and outermost first."""
    found: list[Element] = []
    seen: set[int] = set()
    searched: set[int] = set()
    for block in blocks:
        at = block.box
        boxes: list[Box] = []
        while at and at not in seen and len(boxes) < _MAX_LEVELS:
            seen.add(at)
            boxes.append(page.outline.boxes[at])
            at = boxes[-1].parent
        found += [page.tree.element_of(box) for box in reversed(boxes) if _is_marked_box(box, page)]
        if block.box not in searched and _may_hold_marks(block):
            searched.add(block.box)
            found += filter(is_marked, _inline_elements(page.element_at(block.box)))
    return found


def _is_marked_box(box: Box, page: ParsedPage) -> bool:
    if box.classes and speaks_of_author(box.classes[:MAX_NAMES_CHARS]):
        return True
    return bool(box.hints & _BYLINE) and is_marked(page.tree.element_of(box))


def _may_hold_marks(block: Block) -> bool:
    """An element that holds all of a block's text has already left its hints on the block."""
    if len(block.text) > 2 * MAX_LINE_CHARS:
        return False
    if block.hints & _BYLINE or (block.links and " " in block.text):
        return True
    return len([part for part in block.parts if not part.isspace()]) > 1


def _inline_elements(box: Element) -> Iterator[Element]:
    waiting = [box.first_child]
    for _ in range(2 * _MAX_INLINE):
        while waiting and waiting[-1] is None:
            waiting.pop()
        if not waiting or (node := waiting.pop()) is None:
            return
        waiting.append(node.next)
        if node.tag in _HOLD_NAMES:
            yield node
            waiting.append(node.first_child)
