"""Finds a page's candidates for the byline. The authors stage reads them and chooses."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from transforms.authors.byline import Byline
from transforms.authors.signed_lines import agencies_in, is_bare_name, is_signed
from transforms.decode.text import mend_line
from transforms.page.byline_lines import Line, Stretch, earlier, read_from
from transforms.page.byline_marks import (
    Surroundings,
    is_name_element,
    is_profile_link,
    is_teaser,
    marked_elements,
)
from transforms.page.byline_metadata import json_ld_bylines, meta_bylines, script_bylines
from transforms.page.parsed import ParsedPage

# How far a byline stands from the headline or the text's end: past a standfirst, a picture and
# a row of buttons.
_NEAR_NODES = 260
_NEAR_CHARS = 1200
_ABOVE_ELEMENTS = 2
_MAX_BLOCKS = 4
_MAX_MARKED = 200
_MAX_BLOCK_LINES = 6
_MAX_NAME_CHARS = 120  # a longer line of an author's box is the biography


def find_bylines(page: ParsedPage) -> tuple[Byline, ...]:
    """Return what the metadata and the visible page say of the article's authors."""
    bylines = [*json_ld_bylines(page), *meta_bylines(page.meta), *_visible(page)]
    if not any(byline.source in ("json_ld", "byline") for byline in bylines):
        bylines += script_bylines(page.scripts)
    return tuple(dict.fromkeys(byline for byline in bylines if byline.text))


def _visible(page: ParsedPage) -> Iterator[Byline]:
    around = Surroundings(page)
    root = page.tree.root
    language = ((root.attrs.get("lang") if root is not None else None) or "")[:2].lower() or None
    top = _top(page)
    blocks = _blocks(page, around)
    near = [block for block in blocks if block[0].mem_id in top.distances]
    far = [block for block in blocks if block[0].mem_id not in top.distances]
    for source, chosen in (("byline", near), ("author_box", far)):
        for number, block in enumerate(chosen[:_MAX_BLOCKS]):
            for text, is_name in _texts(block, around):
                yield Byline(mend_line(text), source, is_name, number)
    yield from _unmarked(top, around, language, "page_text")
    if page.body and not near:
        foot = read_from(page.body[max(len(page.body) - 2, 0)], _NEAR_NODES // 2, 2 * _NEAR_CHARS)
        yield from _unmarked(foot, around, language, "sign_off")


def _top(page: ParsedPage) -> Stretch:
    anchor = page.headline or next(iter(page.body), None)
    if anchor is None:
        return Stretch([], {})
    below = read_from(anchor, _NEAR_NODES, _NEAR_CHARS)
    start = earlier(anchor, _ABOVE_ELEMENTS)
    above = read_from(start, _NEAR_NODES // 4, _NEAR_CHARS // 4)
    count = above.distances.get(anchor.mem_id)
    if count is None:
        return below
    return Stretch(below.lines[1:] + above.lines[:count], above.distances | below.distances)


def _blocks(page: ParsedPage, around: Surroundings) -> list[list[LexborNode]]:
    """Group marked elements: each group has an outermost one first, then those in or beside it."""
    blocks: list[list[LexborNode]] = []
    for node in marked_elements(page)[:_MAX_MARKED]:
        if node.mem_id in around.around_article or around.is_elsewhere(node):
            continue
        if blocks and _belongs(node, blocks[-1][0]):
            blocks[-1].append(node)
        elif not _in_teaser(node, around):
            blocks.append([node])
    return blocks


def _ancestors(node: LexborNode, levels: int) -> Iterator[LexborNode]:
    parent = node.parent
    while parent is not None and levels:
        yield parent
        parent, levels = parent.parent, levels - 1


def _is_inside(node: LexborNode, outer: LexborNode) -> bool:
    return any(parent.mem_id == outer.mem_id for parent in _ancestors(node, 12))


def _belongs(node: LexborNode, first: LexborNode) -> bool:
    if _is_inside(node, first):
        return True
    # Co-authors are alike, and siblings or cousins.
    if node.tag != first.tag or node.attrs.get("class") != first.attrs.get("class"):
        return False
    pairs = zip(_ancestors(node, 2), _ancestors(first, 2), strict=False)
    return any(one.mem_id == other.mem_id for one, other in pairs)


def _in_teaser(node: LexborNode, around: Surroundings) -> bool:
    for parent in _ancestors(node, 2):
        if parent.mem_id in around.around_article:
            return False
        if is_teaser(parent) and parent.css_first(":is(h2, h3, h4) a, a :is(h2, h3, h4)"):
            return True
    return False


def _texts(block: list[LexborNode], around: Surroundings) -> Iterator[tuple[str, bool]]:
    outer: LexborNode | None = None
    for node in block[: 5 * _MAX_BLOCKS]:
        if outer is None or not _is_inside(node, outer):
            outer = node
            lines = read_from(node, _NEAR_NODES // 2, _NEAR_CHARS // 2, node).lines
            lines = [line for line in lines if not around.is_elsewhere(line.node)]
            if text := _one_line(lines):
                yield text, len(lines) == 1
            elif name := node.css_first('meta[itemprop="name"]') or (node.tag == "meta" and node):
                yield name.attrs.get("content") or "", True
        elif is_name_element(node) and 0 < len(text := node.text().strip()) < _MAX_NAME_CHARS:
            if " " not in text:
                yield text, True


def _one_line(lines: list[Line]) -> str:
    text = ""
    for line in lines[:_MAX_BLOCK_LINES]:
        if text and len(line.text) > _MAX_NAME_CHARS:
            break
        is_label = text.endswith(":") or " " not in text
        text += (" " if text.endswith(":") else ", " if is_label else " | ") if text else ""
        text += line.text
    return text


def _unmarked(
    stretch: Stretch, around: Surroundings, language: str | None, source: str
) -> Iterator[Byline]:
    lines = stretch.lines
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        text = line.text
        if len(text) > 2 * _MAX_NAME_CHARS:
            continue
        if following and len(text) <= len("Geschrieben von:"):
            if is_signed(f"{text} A. Name", language):
                text = f"{text} {following.text}"
        parent = line.node.parent
        if is_signed(text, language):
            found = Byline(mend_line(text), source, True)
        elif parent is not None and parent.tag == "a" and is_profile_link(parent):
            found = Byline(mend_line(text), source, False, 1)
        elif is_bare_name(text, language):
            found = Byline(mend_line(text), "bare_name")
        elif len(text) < 40 and agencies_in(text, language):
            found = Byline(mend_line(text), "sign_off", False, 2)
        else:
            continue
        if not around.is_elsewhere(line.node):
            yield found
            if found.is_name or found.source == "bare_name":
                return
