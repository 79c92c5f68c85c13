"""Finds the lines of a page's text that may hold its date."""

import re
from collections.abc import Iterator

from transforms.dates.clues import DateClue
from transforms.dates.exclusions import AT_THE_TOP
from transforms.page.date_places import Layout
from transforms.page.outline import LINE_BREAK, Block

HAS_YEAR = re.compile(r"\d(?:\d\d\d|[./-]\d\d?[./-]\d\d|\s?[年月월]|-[^\W\d]{3}-\d)")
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


def line_clues(layout: Layout, limit: int, far_off: bool) -> Iterator[DateClue]:
    """Yield the lines with a year that are nearest the post, and short ones at its top."""
    blocks, has_year = layout.outline.blocks, HAS_YEAR.search
    last = min(max(layout.start, layout.headline + 3), len(blocks) - 1)
    top = range(max(0, layout.headline - 3), last + 1)[:_MAX_TOP_BLOCKS]
    foot = range(max(0, layout.end - 2), min(layout.end + 4, len(blocks)))
    dated = {at for at in (*top, *foot) if has_year(blocks[at].text, 0, _MAX_PROSE_CHARS)}
    if far_off:
        short = ((at, b.text) for at, b in enumerate(blocks) if len(b.text) <= _MAX_LINE_CHARS)
        dated.update(at for at, text in short if has_year(text))
    for position in sorted(sorted(dated), key=layout.remoteness)[:limit]:
        yield _dated_line(position, layout)
    # "2 hours ago", "5 March" and "Yesterday".
    for position in top:
        block = blocks[position]
        if position in dated or len(block.text) > _MAX_YEARLESS_CHARS:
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


def line_before(position: int, layout: Layout) -> str:
    """A label such as "Published" often stands in a block of its own."""
    text = (
        layout.outline.blocks[position - 1].text
        if position - 1 not in (-1, layout.headline)
        else ""
    )
    return text if len(text) <= CONTEXT_CHARS and not _DIGIT.search(text) else ""


def leads_away(block: Block, text: str, url: str | None) -> bool:
    """Say whether some of a block's text is a link to another page."""
    for start, end, href in block.links:
        if text and text in " ".join("".join(block.parts[start:end]).split()):
            return not (url or "").rstrip("/").endswith(href.rstrip("/")[-30:])
    return False


def _dated_line(position: int, layout: Layout) -> DateClue:
    blocks = layout.outline.blocks
    block = blocks[position]
    text = _spaced(block)[:_MAX_PROSE_CHARS]
    if len(text) <= _MAX_LEAF_CHARS:
        text = _calendar_leaf(blocks, position)
    traits = layout.traits(block.box, position, block.hints)
    if position == layout.headline:
        traits += ("is_headline",)
    if leads_away(block, text, layout.url):
        traits += ("in_link",)
    elif any(_is_title(block.parts[start:end]) for start, end, _ in block.links):
        traits += ("beside_link",)
    return DateClue(
        text,
        _SOURCES.get(traits[0], "text"),
        (layout.outline.boxes[block.box].node.attrs.get("class") or "").lower()[:80],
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


def _is_title(link: list[str]) -> bool:
    """Say whether a link's text is too long for a name or a section, and has no date in it."""
    text = "".join(link)
    return len(text.split()) >= _MIN_TITLE_WORDS and not HAS_YEAR.search(text)
