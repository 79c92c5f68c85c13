"""Tells other things' dates from a page's own: suggested stories, claims, an archive's bar."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from side_inputs.languages.word_lists import words
from transforms.documents.html.metadata import listed, text_in
from transforms.documents.html.outline import Block
from transforms.documents.html.page import ParsedPage
from transforms.fields.dates.html.places import Layout
from transforms.fields.dates.parsing.times import any_of

# What these properties of schema.org hold is another work.
_OTHER_WORKS = frozenset(
    [
        "itemReviewed",
        "itemListElement",
        "citation",
        "isBasedOn",
        "mentions",
        "about",
        "appearance",
        "firstAppearance",
        "relatedLink",
        "significantLink",
        "sharedContent",
        "comment",
        "review",
        "translationOfWork",
    ]
)
# The Wayback Machine, Archive-It, pywb, Google's cache and Yandex's.
_ARCHIVE_BAR = re.compile("wm-ipp|wm-disclaim|_wb_frame_top_banner|(?:google|yandex)-cache-hdr")
_MAX_BAR_BLOCKS = 40
_YEAR = re.compile(r"\d{4}\W*$|^\W*(?:\w+\W+){0,3}\d{4}")
_MIN_TITLE_WORDS = 4
_MIN_UNSPACED_TITLE_CHARS = 10
# A teaser is a kicker, a title, a summary, a byline and a date.
MAX_TEASER_BLOCKS = 5
_MAX_HEADING_CHARS = 50
_MAX_BLOCKS_BACK = 30


def other_works(page: ParsedPage) -> set[int]:
    """Return the ``id`` of each JSON-LD object that the page checks, cites or lists."""
    held = [thing[key] for thing in page.json_ld for key in _OTHER_WORKS.intersection(thing)]
    inner = [thing for thing in _objects(held) if not _is_the_page(thing, page)]
    named = {thing["@id"] for thing in inner if len(thing) == 1 and type(thing.get("@id")) is str}
    referred = [one for one in page.json_ld if named and str(one.get("@id")) in named]
    return {id(thing) for thing in (*inner, *referred)}


def _objects(waiting: list[Any]) -> Iterator[dict[str, Any]]:
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            yield value
            waiting += value.values()


def _is_the_page(thing: dict[str, Any], page: ParsedPage) -> bool:
    """A list of the latest stories may hold this one, and a page may be about its own article."""
    if "claimReviewed" in thing:
        return False
    addresses = (
        text_in(value, "@id") for key in ("url", "@id") for value in listed(thing.get(key))
    )
    own = (page.url or "#").rstrip("/")
    return any(
        one and one.partition("#")[0].rstrip("/") == own and "#claim" not in one.lower()
        for one in addresses
    )


def claim_dates(page: ParsedPage) -> set[str]:
    """Return the values that microdata gives as the date of what the page reviews."""
    if not page.tree.mentions("itemReviewed"):
        return set()
    nodes = page.element_at(0).find_all("[itemprop=itemReviewed] [itemprop^=date]")
    return {node.get("content") or node.get("datetime") for node in nodes}


def is_in_archive_bar(position: int, layout: Layout) -> bool:
    """Say whether a block is in the bar that an archive or a cache puts above a page."""
    if position >= min(layout.headline, _MAX_BAR_BLOCKS):
        return False
    for box in layout.outline.around(layout.outline.blocks[position].box):
        if box.end > layout.headline:
            break
        if _ARCHIVE_BAR.search(layout.tree.element_of(box).get("id")):
            return True
    return False


def has_title_link(block: Block) -> bool:
    """Say whether a block has a link too long for a name or a section, and that is no date."""
    for start, end, _ in block.links:
        text = "".join(block.parts[start:end]).strip()
        is_unspaced = len(text) >= _MIN_UNSPACED_TITLE_CHARS and text[1] > "\u2e80"
        if (is_unspaced or len(text.split()) >= _MIN_TITLE_WORDS) and not _YEAR.search(text):
            return True
    return False


def suggestion_traits(position: int, layout: Layout) -> tuple[str, ...]:
    """Say whether a block below the top is in another story's teaser, or under "Read next"."""
    blocks, boxes = layout.outline.blocks, layout.outline.boxes
    if not max(layout.start, layout.headline) + 1 < position < len(blocks):
        return ()
    for at in range(position - 1, max(layout.start, position - _MAX_BLOCKS_BACK), -1):
        heading = blocks[at]
        if len(heading.text) <= _MAX_HEADING_CHARS and _is_suggestion(heading.text):
            holder = boxes[boxes[heading.box].parent]
            if holder.end - holder.start == 1:
                holder = boxes[holder.parent]
            if heading.links or holder.end <= position:
                continue
            if holder.start > layout.start:
                return ("in_related",)
            # It has no box of its own, so nothing but the teasers tells where it ends.
            if any(block.links for block in blocks[max(at, position - 2) : position + 1]):
                return ("in_card",)
    for box in layout.outline.around(blocks[position].box):
        if box.end - box.start > MAX_TEASER_BLOCKS or box.start <= layout.start:
            break
        if box.end - box.start > 1:
            held = blocks[box.start : box.end]
            if any(block.linked > 0.9 and has_title_link(block) for block in held):
                return ("in_card",)
    return ()


@functools.lru_cache(maxsize=256)  # each date below a heading asks about it
def _is_suggestion(heading: str) -> bool:
    return _suggests().match(heading.lower()) is not None


@functools.cache
def _suggests() -> re.Pattern[str]:
    phrases = any_of([*words("page", "pointer"), *words("dates", "suggested")])
    return re.compile(rf"(?:{phrases})(?![a-z])")
