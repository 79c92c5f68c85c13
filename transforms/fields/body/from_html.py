"""Chooses between the text that a page shows, the one that it states, and the crawler's."""

from collections.abc import Iterator
from typing import NamedTuple

from transforms.decode.text import mend_line, mend_text
from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.page import NEXT_TO_NO_TEXT, ParsedPage
from transforms.documents.html.parse import parse_html
from transforms.fields.body.furniture import is_furniture
from transforms.fields.body.rendering import as_text
from transforms.fields.body.state.stories import Story, live_blog, story_in_state
from transforms.record import BadRecordError, Note

# The page's visible text gives way only to one that is this many times as long.
_MUCH_LONGER = 3
# An article of this length is whole, and a crawler with three times as much took the comments.
_WHOLE_CHARS = 1000
# A text that goes on from the visible one, or a live blog's entries, need only be this much longer.
_LONGER = 1.5
_NOT_TEXT = hint("hidden", "caption", "aside", "advert", "related", "promotion")
_LINES_COMPARED = 50
_SAME_START_CHARS = 60
_SHOWN_CHARS = 80


class Body(NamedTuple):
    """A page's text and its source. ``holder`` has its blocks, links and pictures, if it has any.

    ``is_unread`` says that the page's data names the story, and no text was found there.
    """

    text: str
    source: str
    holder: ParsedPage | None = None
    title: str = ""
    is_unread: bool = False


def body_of(page: ParsedPage) -> Body:
    """Return the text that a page shows, unless its data holds much more."""
    shown = Body(as_text(page.outline, page.body_blocks), "page_text", page)
    if (held := _parsed(live_blog(page), "json_ld", page)) and _adds_to(held.text, shown.text):
        return held
    stated = page.stated.body
    if outweighs(stated, shown.text) or _continues(stated, shown.text):
        stated = mend_text(stated)
        if outweighs(stated, shown.text) or _continues(stated, shown.text):
            return Body(stated, "json_ld")
    if len(shown.text) < _WHOLE_CHARS and len(stated) < _WHOLE_CHARS:
        story = story_in_state(page, is_shell=len(shown.text) < NEXT_TO_NO_TEXT)
        if held := _parsed(story, "script", page):
            is_more = outweighs(held.text, shown.text) or _continues(held.text, shown.text)
            return held if is_more else shown
        return shown._replace(is_unread=story is not None)
    return shown


def _parsed(story: Story | None, source: str, page: ParsedPage) -> Body | None:
    if story is None or not story.html:
        return None
    try:
        holder = parse_html(f"<div>{story.html}</div>".encode(errors="replace"), page.base)
    except BadRecordError:
        return None  # beyond the limits of a page, so the story counts as unread
    if not holder.outline.blocks:
        return None
    holder.box_hints = hints = Layout(holder.outline).inherited()
    holder.body_blocks = [
        index
        for index, block in enumerate(holder.outline.blocks)
        if not (hints[block.box] | block.hints) & _NOT_TEXT
        and block.text != story.title
        and not is_furniture(block, hints[block.box])
    ]
    if len(holder.body_blocks) > 1:  # a standfirst may come again as the first paragraph
        first, second = (holder.outline.blocks[index].text for index in holder.body_blocks[:2])
        holder.body_blocks = holder.body_blocks[second.startswith(first) :]
    text = as_text(holder.outline, holder.body_blocks)
    return Body(text, source, holder, mend_line(story.title)) if text else None


def _adds_to(other: str, text: str) -> bool:
    return len(other) > len(text) * _LONGER


def _continues(other: str, text: str) -> bool:
    """Say whether a longer text goes on from where the shown one stops."""
    if not text or not _adds_to(other, text):
        return False
    last = text.rpartition("\n")[2][:_SAME_START_CHARS]
    return len(last) == _SAME_START_CHARS and 0 <= other.find(last) < len(text)


def outweighs(other: str, text: str) -> bool:
    return len(text) < _WHOLE_CHARS and len(other) > len(text) * _MUCH_LONGER


def is_other_story(crawlers: str, page: ParsedPage) -> bool:
    """Say whether a crawler has real text that it did not take from this page's furniture."""
    shown = " ".join(block.text for block in page.outline.blocks)
    lines = crawlers.splitlines()[:_LINES_COMPARED]
    unseen = sum(len(line) for line in lines if line[:_SAME_START_CHARS] not in shown)
    return unseen * 2 > sum(map(len, lines))


def body_notes(page: ParsedPage, others: dict[str, str], winner: str) -> Iterator[Note]:
    """Yield the start of each text on offer. ``winner`` is the source of the one taken."""
    blocks = page.outline.blocks
    shown = " ".join(blocks[index].text for index in page.body_blocks)
    for source, text in ({"page_text": shown, "json_ld": page.stated.body} | others).items():
        if not text:
            continue
        if source == "page_text":
            why = f"{len(page.body_blocks)} of the page's {len(blocks)} blocks read as the article"
        elif source == winner:
            why = "the page shows little or none of it"
        else:
            why = "it is not much longer than the text that was taken"
        start = text[:_SHOWN_CHARS] + "…" * (len(text) > _SHOWN_CHARS)
        yield Note(
            "articleBody", start, source, f"{len(text):,} characters: {why}", source == winner
        )
