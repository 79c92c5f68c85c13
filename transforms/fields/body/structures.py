"""Keeps whole the lists, quotes, tables and code in an article, and finds its bare captions.

The scorer judges one block at a time, and a short item or cell has little to say for itself.
"""

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Box
from transforms.fields.body.furniture import ends_in_credit, is_pointer

_LISTS = frozenset({"ul", "ol", "dl"})
_STRUCTURES = _LISTS | {"blockquote", "table", "pre", "details", "h2", "h3", "h4"}
_HEADING = hint("heading")
_STRUCTURED = hint("list_item", "cell", "code", "quote")
_STYLING = hint("paragraph", "emphasis", "italic", "prose", "content", "article")
# Code may be marked as having line numbers. The numbers themselves are hidden.
_PLAIN = _STYLING | _STRUCTURED | _HEADING | hint("line_number")
# A quote names its speaker in a footer.
_PLAIN_IN_A_QUOTE = _PLAIN | hint("footer")
_PICTURE_FRAME = hint("figure", "media")
# A caption and a credit. A frame with more holds the text of a picture story.
_MAX_CAPTION_BLOCKS = 2
_LONGEST_CAPTION = 200
_MOSTLY_LINKS = 0.5
_CELL = hint("cell")
_HIDDEN = hint("hidden")
_LONGEST_CELL = 120
_PART_OF_A_TABLE = 0.3


def add_structures(layout: Layout, chosen: list[bool], hints: list[int], core: int) -> None:
    """Choose each plain structure that stands in the text's own box and touches the text."""
    for box in layout.boxes[core + 1 :]:
        if box.start >= layout.boxes[core].end:
            return
        if layout.larger[box.number] != core or box.tag not in _STRUCTURES or box.start == box.end:
            continue
        start = box.start - _has_subheading(layout, box, hints, core)
        if False in chosen[start : box.end] and _belongs(layout, chosen, box, start):
            plain = _PLAIN_IN_A_QUOTE if box.tag == "blockquote" else _PLAIN
            for index in range(start, box.end):
                chosen[index] = chosen[index] or hints[index] | plain == plain


def even_out(layout: Layout, chosen: list[bool], hints: list[int]) -> None:
    """Keep all cells of a table of data that is mostly text, or a row would lose its meaning."""
    if not [at for at in range(len(chosen)) if chosen[at] and hints[at] & _CELL]:
        return
    done: int = 0
    for box in layout.boxes:
        if box.tag != "table" or box.start < done or True not in chosen[box.start : box.end]:
            continue
        size = layout.size[box.start : box.end]
        if max(size) <= _LONGEST_CELL:  # a table with longer ones lays out the page
            done = box.end
            taken = sum([layout.size[at] for at in range(box.start, box.end) if chosen[at]])
            if taken >= sum(size) * _PART_OF_A_TABLE:
                for index in range(box.start, box.end):
                    chosen[index] = not hints[index] & _HIDDEN


def _has_subheading(layout: Layout, box: Box, hints: list[int], core: int) -> bool:
    above = box.start - 1
    if above < 0 or box.hints & _HEADING or not hints[above] & _HEADING:
        return False
    return not layout.blocks[above].linked and layout.group[above] == core


def _belongs(layout: Layout, chosen: list[bool], box: Box, start: int) -> bool:
    """``start`` is the structure's first block, or its subheading."""
    blocks = layout.blocks
    if box.hints & _HEADING:
        links = blocks[box.start].links
        is_anchor = bool(links) and links[0][2].startswith("#")
        return is_anchor and True in chosen[box.end : box.end + 1]
    if True not in chosen[max(start - 1, 0) : box.end + 1]:
        return False
    lead = blocks[box.start - 1].text if box.start else ""
    if is_pointer(lead) or is_pointer(blocks[box.start].text):
        return False
    is_announced = lead.endswith((":", "：")) and chosen[box.start - 1]
    if is_announced and box.tag in _LISTS:
        return True
    linked = [block for block in blocks[box.start : box.end] if block.linked >= _MOSTLY_LINKS]
    return len(linked) * 2 <= box.end - box.start


def drop_captions(layout: Layout, chosen: list[bool], hints: list[int]) -> None:
    """Leave out a line or two in a picture's figure, or under it with a credit, if more stays."""
    kept: list[bool] = chosen.copy()
    for picture in layout.outline.embedded:
        box, below = layout.boxes[picture.box], picture.position
        is_line = below < len(kept) and kept[below] and layout.size[below] <= 2 * _LONGEST_CAPTION
        if is_line and ends_in_credit(layout.blocks[below].text):
            kept[below] = False
        if box.start == box.end:
            box = layout.boxes[layout.larger[box.number]]
        if box.hints & _PICTURE_FRAME and box.end - box.start <= _MAX_CAPTION_BLOCKS:
            for index in range(picture.position, box.end):
                if layout.size[index] <= _LONGEST_CAPTION and not hints[index] & _STRUCTURED:
                    kept[index] = False
    if True in kept:
        chosen[:] = kept
