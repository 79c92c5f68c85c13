"""Finds a page's candidates for the byline. The authors stage reads them and chooses."""

import re
from collections.abc import Iterator

from side_inputs.sites import host_of
from transforms.authors.byline import Byline
from transforms.authors.lexicon import name_key
from transforms.authors.signed_lines import (
    MAX_LINE_CHARS,
    is_bare_name,
    is_lead_in,
    is_signed,
    is_wire_credit,
    starts_with_first_name,
)
from transforms.decode.text import mend_line
from transforms.page.byline_blocks import marked_bylines
from transforms.page.byline_lines import Line, Stretch, earlier, read_from
from transforms.page.byline_marks import Surroundings, is_profile_link, marked_elements
from transforms.page.byline_metadata import json_ld_bylines, meta_bylines, script_bylines
from transforms.page.parsed import ParsedPage

# How far a byline stands from the headline or the text's end: past a standfirst, a picture and
# a row of buttons.
_NEAR_NODES = 240
_NEAR_CHARS = 1200
_ABOVE_ELEMENTS = 2
_MAX_LEAD_IN_CHARS = 20  # "Veröffentlicht von:"
_TITLE_PARTS = re.compile(r"\s[-–—|·»:]+\s")


def find_bylines(page: ParsedPage) -> tuple[Byline, ...]:
    """Return what the metadata and the visible page say of the article's authors.

    The farther and costlier places are searched only while no one is surely named.
    """
    around = Surroundings(page)
    top = _top(page)
    bylines = [*json_ld_bylines(page), *meta_bylines(page.meta)]
    bylines += marked_bylines(top.marked, around, "byline")
    language = _language(page)
    if not _names_someone(bylines, "byline"):
        bylines += _unmarked(top.lines, around, language, "page_text")
    if not _names_someone(bylines, "json_ld", "byline", "meta", "page_text"):
        near = {node.mem_id for node in top.marked}
        far = [node for node in marked_elements(page) if node.mem_id not in near]
        bylines += marked_bylines(far, around, "author_box")
        if page.body:
            foot = read_from(page.body[-2:][0], _NEAR_NODES // 2, 2 * _NEAR_CHARS)
            bylines += _unmarked(foot.lines, around, language, "sign_off")
        bylines += (*script_bylines(page.scripts), *_site_owner(page, language))
    return tuple(dict.fromkeys(byline for byline in bylines if byline.text))


def _language(page: ParsedPage) -> str | None:
    root = page.tree.root
    return (root.attrs.get("lang") or "")[:2].lower() or None if root is not None else None


def _names_someone(bylines: list[Byline], *sources: str) -> bool:
    texts = (byline.text for byline in bylines if byline.source in sources)
    return any(
        starts_with_first_name(text) or starts_with_first_name(text.partition(" ")[2])
        for text in texts
    )


def _top(page: ParsedPage) -> Stretch:
    """Read what follows the headline, then the little that stands just above it."""
    anchor = page.headline if page.headline is not None else next(iter(page.body), None)
    if anchor is None:
        return Stretch([], [])
    below = read_from(anchor, _NEAR_NODES, _NEAR_CHARS)
    above = read_from(earlier(anchor, _ABOVE_ELEMENTS), _NEAR_NODES // 4, _NEAR_CHARS, until=anchor)
    if not above.is_whole:
        above = Stretch([], [])
    lines = below.lines[page.headline is not None :]
    return Stretch(lines + above.lines, below.marked + above.marked)


def _unmarked(
    lines: list[Line], around: Surroundings, language: str | None, source: str
) -> Iterator[Byline]:
    """Yield the lines that their words or their link show to be bylines."""
    for at, line in enumerate(lines):
        text = line.text
        if len(text) > MAX_LINE_CHARS:
            continue
        if len(text) <= _MAX_LEAD_IN_CHARS and at + 1 < len(lines) and is_lead_in(text):
            text = f"{text} {lines[at + 1].text}"
        found = _as_byline(text, line, language, source)
        if found and not around.is_elsewhere(line.node):
            yield found
            if found.is_name or found.source == "bare_name":
                return


def _as_byline(text: str, line: Line, language: str | None, source: str) -> Byline | None:
    if is_signed(text, language):
        return Byline(mend_line(text), source, is_name=True)
    if source == "page_text" and line.link is not None and is_profile_link(line.link):
        return Byline(mend_line(text), source, block=1)
    # A name that links elsewhere is a tag: the person whom the article is about.
    if line.link is None and is_bare_name(text, language):
        return Byline(mend_line(text), "bare_name")
    return Byline(mend_line(text), "wire_credit") if is_wire_credit(text, language) else None


def _site_owner(page: ParsedPage, language: str | None) -> list[Byline]:
    """Return the person whom both a personal site's title and its address name."""
    title = page.tree.css_first("title")
    host = name_key(host_of(page.url) or "")
    parts = _TITLE_PARTS.split(title.text()[-MAX_LINE_CHARS:]) if title is not None else []
    for part in map(mend_line, (*page.meta.get("og:site_name", ()), *parts)):
        if name_key(part.removeprefix("Dr. ")) in host and is_bare_name(part, language):
            return [Byline(part, "site_owner")]
    return []
