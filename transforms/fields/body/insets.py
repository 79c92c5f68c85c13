"""Keeps what is set into a story and dressed like furniture: posts, folds and later parts."""

import re

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Box
from transforms.fields.body.furniture import is_embed_label, is_pointer

_POST = re.compile(
    "tweet|instagram-media|bluesky|mastodon|tiktok|text-post-media|fb-xfbml|reddit|telegram|truth"
)
_FOLD = hint("fold")
_QUOTE_OR_FOLD = hint("quote", "fold")
_HEADING = hint("heading")
_UNSEEN = hint("hidden", "comments", "thread")
_STYLING = hint("paragraph", "emphasis", "italic", "prose", "content", "article", "article_element")
_PLAIN = _STYLING | hint("main_element", "heading", "title", "list_item", "cell", "quote", "fold")
_PLAIN_IN_A_FOLD = _PLAIN | hint("header", "widget", "form", "standfirst", "related")
# A later part's wrapper is named for the advertisement that stands beside it.
_PLAIN_IN_A_PART = _PLAIN | hint("advert", "sidebar", "paywall")
_MOSTLY_LINKS = 0.5
# An advertisement's label, or a post's own lines, may stand between an inset and the text.
_GAP_BLOCKS = 3
_MAX_LEVELS = 3
_NOT_RULED_OUT = 0.15


def add_insets(layout: Layout, chosen: list[bool], hints: list[int], core: int) -> None:
    """Choose the later parts of the text's box, then the posts and folds among the text."""
    boxes = layout.outline.boxes
    main = boxes[core]
    frame = core
    for _ in range(_MAX_LEVELS):
        frame = frame if boxes[frame].tag == "article" else layout.larger[frame]
    if True not in chosen:
        return
    first: int = chosen.index(True)
    last, done = _last_of(chosen), 0
    end, classes = boxes[frame].end, main.classes or "-"
    for box in boxes[frame + 1 :]:
        if box.start >= end:
            return
        if not (box.classes == classes or box.hints & _QUOTE_OR_FOLD) or box.start < done:
            continue
        is_among = first < box.start <= last or last < box.start <= min(last + 2, main.end - 1)
        if box.classes == classes and box.start >= main.end and box.depth == main.depth:
            is_story = box.hints & _STYLING != 0 or boxes[frame].tag == "article"
            if is_story and box.start - last <= _GAP_BLOCKS + 1:
                _add(layout, chosen, hints, box, _PLAIN_IN_A_PART)
                last, done = max(last, box.end - 1), box.end
        elif is_among and box.tag == "blockquote" and _POST.search(box.classes or ""):
            for index in range(box.start, box.end):
                is_label = is_embed_label(layout.outline.blocks[index].text)
                chosen[index] = not is_label and not hints[index] & _UNSEEN
            last, done = max(last, box.end - 1), box.end
        elif is_among and box.hints & _FOLD:
            _add(layout, chosen, hints, box, _PLAIN_IN_A_FOLD)
            last, done = max(last, box.end - 1), box.end


def _last_of(chosen: list[bool]) -> int:
    return len(chosen) - 1 - chosen[::-1].index(True)


def _add(layout: Layout, chosen: list[bool], hints: list[int], box: Box, plain: int) -> None:
    unlinked = [at for at in range(box.start, box.end) if layout.blocks[at].linked < _MOSTLY_LINKS]
    if len(unlinked) * 2 > box.end - box.start:
        for index in unlinked:
            chosen[index] = chosen[index] or hints[index] | plain == plain


def add_closing_lines(
    layout: Layout, chosen: list[bool], hints: list[int], chances: list[float]
) -> None:
    """Choose a short last sentence that is set as the paragraphs are, with its subheading."""
    blocks, boxes = layout.outline.blocks, layout.outline.boxes
    if True not in chosen:
        return
    last = _last_of(chosen)
    index = last + 1 + (last + 1 < len(hints) and bool(hints[last + 1] & _HEADING))
    if index >= len(blocks) or blocks[index].links or chances[index] < _NOT_RULED_OUT:
        return
    own, above = boxes[blocks[index].box], boxes[blocks[last].box]
    is_alike = (own.tag, own.parent, own.classes) == ("p", above.parent, above.classes)
    if is_alike and blocks[index].text.endswith((".", "。")) and hints[index] == hints[last]:
        chosen[last : index + 1] = [True] * (index + 1 - last)


def add_subheadings(layout: Layout, chosen: list[bool], hints: list[int]) -> None:
    """Choose a plain heading that stands between two paragraphs of the text, even if a link."""
    blocks, boxes = layout.outline.blocks, layout.outline.boxes
    left: list[int] = [
        at
        for at in range(1, len(chosen) - 1)
        if hints[at] & _HEADING and chosen[at - 1] and not chosen[at]
    ]
    for index in left:
        block = blocks[index]
        below = min(index + 1 + bool(hints[index + 1] & _UNSEEN), len(blocks) - 1)
        if not chosen[below] or hints[index] | _PLAIN != _PLAIN:
            continue
        own, other = layout.group[index], layout.group[below]
        is_beside = other == own or (below > index + 1 and other == layout.larger[own])
        leads_away = blocks[below].linked >= _MOSTLY_LINKS or (
            len(block.links) > 0 and is_pointer(block.text)
        )
        chosen[index] = is_beside and boxes[block.box].tag != "h1" and not leads_away
