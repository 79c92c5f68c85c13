"""Finds prose that reads as an article does, and belongs to something else on the page."""

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Box, Outline

_CONSENT = hint("consent")
_COVERING = hint("hidden", "dialog")
_OVERLAY = _COVERING | _CONSENT
_HEADING = hint("heading")
_TEASER = hint("teaser")
# With less beside a consent dialog, the page may be a wall, which the dialog's words give away.
_SHORTEST_STORY = 300
# A byline's <footer> that was never closed swallows the text, within this many blocks.
_BLOCKS_UNDER_HEADLINE = 12
# A title stands at the top of its story, after a rubric or a picture's caption at most.
_TITLE_BLOCKS = 2


def rule_out_small_print(
    layout: Layout, chances: list[float], likely: float, headline: int
) -> None:
    """Give no chance to the site's footer and consent dialog, which may outweigh a story."""
    around, dialog, beside = layout.inherited(headline), [], 0.0
    for index in range(len(chances)):
        hints = around[layout.blocks[index].box]
        if hints & _CONSENT and hints & _COVERING:
            dialog.append(index)
        elif chances[index] >= likely:
            beside += layout.size[index]
    for index in dialog if beside >= _SHORTEST_STORY else ():
        chances[index] = 0.0
    far = layout.boxes[headline].end + _BLOCKS_UNDER_HEADLINE
    article_end: int = 0
    for box in layout.boxes:
        if box.tag == "article":
            article_end = max(article_end, box.end)
        elif box.tag == "footer" and box.start > far and box.start >= article_end:
            chances[box.start : box.end] = [0.0] * (box.end - box.start)


def keep_to_own_story(layout: Layout, chosen: list[bool], headline: int) -> None:
    """After the <article> with the headline and text come only dialogs and other stories.

    Where no <article> holds the headline, those that are marked as teasers are other stories.
    """
    outline, title = layout.outline, layout.boxes[headline]
    own = title
    while own.number and own.tag != "article":
        own = layout.boxes[own.parent]
    has_own = own.number > 0
    end = own.end if has_own else title.end
    if True not in chosen[end:] or (has_own and True not in chosen[own.start : end]):
        return
    first: int = end if has_own else chosen.index(True, end) + 1
    if has_own:
        around = layout.inherited(headline)
        for index in range(end, len(chosen)):
            chosen[index] = chosen[index] and not around[layout.blocks[index].box] & _OVERLAY
    for box in layout.boxes:
        if box.start < first or box.tag != "article" or not (has_own or box.hints & _TEASER):
            continue
        is_taken = True in chosen[box.start : box.end]
        if is_taken and (_has_linked_title(outline, box) or _has_like_title(outline, box, title)):
            chosen[box.start : box.end] = [False] * (box.end - box.start)


def _has_linked_title(outline: Outline, story: Box) -> bool:
    top = outline.blocks[story.start : min(story.start + _TITLE_BLOCKS, story.end)]
    return any(b.linked > 0.9 and outline.boxes[b.box].hints & _HEADING for b in top)


def _has_like_title(outline: Outline, story: Box, title: Box) -> bool:
    """A page that scrolls on into the next story sets its headline as it did the first."""
    top = outline.blocks[story.start : min(story.start + _BLOCKS_UNDER_HEADLINE, story.end)]
    boxes = (outline.boxes[block.box] for block in top)
    alike = [box.classes for box in boxes if box.tag == title.tag and box.hints & _HEADING]
    return bool(alike and (title.tag == "h1" or (title.classes and title.classes in alike)))
