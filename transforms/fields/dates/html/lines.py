"""Finds the lines of a page's text that may hold its date."""

import re
from collections.abc import Iterator

from transforms.candidates import DateClue
from transforms.documents.html.outline import LINE_BREAK, Block
from transforms.fields.dates.html.others import (
    MAX_TEASER_BLOCKS,
    has_title_link,
    is_in_archive_bar,
    suggestion_traits,
)
from transforms.fields.dates.html.places import Layout
from transforms.fields.dates.ranking.exclusions import AT_THE_TOP

# Four figures, two after a day and a month, or Hebrew's letters.
HAS_YEAR = re.compile(
    r"[\dת](?:(?<=\d)(?:\d\d\d|[./-]\d\d?[./-]\d\d|\s?[年月월]|-[^\W\d]{3}-\d|(?<= ['’]\d)\d"
    r"|(?:\.? [^\s\d]{3,10} |, )\d\d(?: ?$| \d\d?[:.]\d\d))|ש.?[\"״]\w)"
)
CONTEXT_CHARS = 40

_DIGIT = re.compile(r"\d")
_RUN_TOGETHER = re.compile(r"\x01(?<=\w\x01)(?=[\dA-ZÀ-ÞА-Я])")
_SOURCES = dict.fromkeys(AT_THE_TOP, "page_top") | dict.fromkeys(
    ("post_end", "text_end"), "post_footer"
)
# A dateline with its byline and share buttons is shorter than this. Longer blocks are prose,
# which is read only where a text opens and closes.
_MAX_LINE_CHARS = 160
_MAX_PROSE_CHARS = 400
_MAX_YEARLESS_CHARS = 60
_MAX_LEAF_CHARS = 9
_MIN_TITLE_WORDS = 4
_MAX_TOP_BLOCKS = 24
_TEASER_HEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6"})
_MAX_REPEATS = 5
_FURNITURE = frozenset({"in_masthead", "in_aside", "in_sidebar", "in_related"})
# Shorter links, such as "/en", end many addresses.
_MIN_PERMALINK_CHARS = 8


def line_clues(layout: Layout, limit: int, far_off: bool) -> Iterator[DateClue]:
    """Yield the lines with a year that are nearest the post, and short ones at its top."""
    blocks = layout.outline.blocks
    last = min(max(layout.start, layout.headline + 3), len(blocks) - 1)
    top = range(max(0, layout.headline - 3), last + 1)[:_MAX_TOP_BLOCKS]
    foot = range(max(0, layout.end - 2), min(layout.end + 4, len(blocks)))
    dated = {at for at in (*top, *foot) if _has_year(blocks[at].text[:_MAX_PROSE_CHARS])}
    # A byline may follow the standfirst that opens the text.
    for at in range(last + 1, min(layout.start + 4, len(blocks))):
        if len(blocks[at].text) <= _MAX_LINE_CHARS and _has_year(blocks[at].text):
            dated.add(at)
    if far_off:
        dated |= {
            at
            for at in range(len(blocks))
            if len(blocks[at].text) <= _MAX_LINE_CHARS and _has_year(blocks[at].text)
        }
    nearest = sorted(sorted(dated), key=layout.remoteness)[:limit]
    own = _own_entry(layout, dated) if far_off else None
    for position in nearest if own is None or own in nearest else (*nearest, own):
        yield _dated_line(position, layout, position == own)
    # "2 hours ago", "5 March" and "Yesterday".
    for position in top:
        block = blocks[position]
        is_long = len(block.text) > _MAX_YEARLESS_CHARS
        if position in dated or (is_long and not _ends_in_a_time(block.text)):
            continue
        is_terse = position > layout.headline and block.text.count(" ") < _MIN_TITLE_WORDS
        traits = layout.traits(block.box, position, block.hints)
        if (
            is_terse
            or "in_dateline" in traits
            or "in_byline" in traits
            or _DIGIT.search(block.text)
        ):
            yield DateClue(_spaced(block), "page_top", position=position, traits=traits)


def _has_year(text: str) -> bool:
    """Compiled, the loop finds where the pattern can start far sooner than the pattern does."""
    for at in range(len(text)):
        sign = text[at]
        if "0" <= sign <= "9" or (sign >= "ת" and (sign == "ת" or sign.isdecimal())):
            return HAS_YEAR.search(text, at) is not None
    return False


def _ends_in_a_time(text: str) -> bool:
    """Several authors make a long line of one such as "A, B and C, 5 March, 14:20"."""
    return len(text) <= _MAX_LINE_CHARS and text[-3] == ":" and text[-2:].isdigit()


def line_before(position: int, layout: Layout) -> str:
    """A label such as "Published" often stands in a block of its own."""
    text = (
        layout.outline.blocks[position - 1].text
        if position - 1 not in (-1, layout.headline)
        else ""
    )
    # A picture's credit is no label.
    is_label = len(text) <= CONTEXT_CHARS and "©" not in text and not _DIGIT.search(text)
    return text if is_label else ""


def link_traits(position: int, text: str, layout: Layout) -> tuple[str, ...]:
    """Say how a date in a block stands to other pages: their links, teasers and archives."""
    block, traits = layout.outline.blocks[position], suggestion_traits(position, layout)
    if is_in_archive_bar(position, layout):
        traits += ("in_archive_bar",)
    if _leads_away(block, text, layout.url):
        return (*traits, "in_link")
    return (*traits, "beside_link") if has_title_link(block) else traits


def _leads_away(block: Block, text: str, url: str | None) -> bool:
    """Say whether some of a block's text is a link to another page."""
    for start, end, href in block.links:
        if text and text in " ".join("".join(block.parts[start:end]).split()):
            return not (url or "").rstrip("/").endswith(href.rstrip("/")[-30:])
    return False


def _own_entry(layout: Layout, dated: set[int]) -> int | None:
    """Return the date of the page's own teaser, in a list of the latest or of a series."""
    if not (layout.has_headline and dated):
        return None
    blocks, boxes = layout.outline.blocks, layout.outline.boxes
    headline = blocks[layout.headline].text
    for block in [block for block in blocks if block.text == headline][:_MAX_REPEATS]:
        box = boxes[block.box]
        # A trail of breadcrumbs repeats the headline too, and may stand beside today's date.
        if box.tag not in _TEASER_HEADINGS:
            continue
        while box.depth and box.end - box.start <= MAX_TEASER_BLOCKS:
            inside = range(box.start, box.end)
            if layout.headline in inside:
                break
            if dates := dated.intersection(inside):
                if len(dates) == 1:
                    return dates.pop()
                break
            box = boxes[box.parent]
    return None


def _is_permalink(block: Block, url: str | None) -> bool:
    """Say whether a block's year is in a link to the page itself. A comment's link has a #."""
    own = (url or "").partition("?")[0].rstrip("/")
    return any(
        len(href) > _MIN_PERMALINK_CHARS
        and own.endswith(href.rstrip("/"))
        and own.count("/") > 2
        and HAS_YEAR.search("".join(block.parts[start:end]))
        for start, end, href in block.links
    )


def _dated_line(position: int, layout: Layout, is_own_entry: bool) -> DateClue:
    blocks = layout.outline.blocks
    block = blocks[position]
    text = _spaced(block)[:_MAX_PROSE_CHARS]
    if len(text) <= _MAX_LEAF_CHARS:
        text = _calendar_leaf(blocks, position)
    traits = layout.traits(block.box, position, block.hints)
    if position == layout.headline:
        traits += ("is_headline",)
    if is_own_entry or (_FURNITURE.intersection(traits) and _is_permalink(block, layout.url)):
        # Whatever holds it, it speaks of this page.
        traits = (traits[0], "own_entry")
    else:
        traits += link_traits(position, text, layout)
    return DateClue(
        text,
        _SOURCES.get(traits[0], "text"),
        layout.tree.element_of(layout.outline.boxes[block.box]).get("class").lower()[:80],
        before=line_before(position, layout),
        position=position,
        traits=traits,
    )


def _spaced(block: Block) -> str:
    """Part the texts of neighbouring elements, which only a style sheet keeps apart."""
    if len(block.parts) == 1 or len(block.text) > _MAX_LINE_CHARS:
        return block.text
    spaced = _RUN_TOGETHER.sub(" ", "\x01".join(block.parts)).replace("\x01", "")
    return " ".join(spaced.replace(LINE_BREAK, " ").split())


def _calendar_leaf(blocks: list[Block], position: int) -> str:
    """Blogs draw a date as a calendar's leaf, with day, month and year in blocks of their own."""
    pieces = [block.text for block in blocks[max(0, position - 2) : position + 1]]
    if len(pieces) > 1 and len(pieces[-2]) <= _MAX_LEAF_CHARS and pieces[-1][-4:].isdigit():
        return " ".join(piece for piece in pieces if len(piece) <= _MAX_LEAF_CHARS)
    return pieces[-1]
