"""Chooses the headline: the heading that the page's titles and its layout agree on."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice

from rapidfuzz import fuzz

from transforms.decode.text import tidy
from transforms.documents.html.addresses import is_front_page
from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Block, Box
from transforms.documents.html.page import Heading, SiteNames
from transforms.documents.html.tree import Tree
from transforms.fields.headline.kickers import without_kicker
from transforms.fields.headline.signatures import without_signature
from transforms.fields.headline.titles import (
    MAX_TITLE_CHARS,
    Title,
    key_of,
    rubric_keys,
    without_site,
)

_RANKS = {"h1": 3.0, "h2": 1.6, "h3": 1.0, "h4": 0.6, "h5": 0.4, "h6": 0.4}
_HEADING = hint("heading")
_TITLE = hint("title")
_BRAND = hint("brand")
_HEADER = hint("header", "brand")
_LOOKS_LIKE_A_TITLE = hint("title", "emphasis")
_ELSEWHERE = hint("footer", "consent", "dialog", "comments", "related", "menu", "sidebar", "aside")
_IN_MASTHEAD = "is in the site's masthead"
_RUBRIC = "names a part of the site"
_APART = "stands apart from the article"
# A stated title scores this, so a heading with less to say for it loses to the metadata.
_STATED_SCORE = 3.0
# A <title> with nothing to back it may be the whole site's, and yields to a heading on the text.
_LONE_TITLE_SCORE = 2.0
# An index page has thousands of headings, and an article's own is among the first.
_MAX_CANDIDATES = 150
# The headline stands above the point where this share of the main text has gone by.
_OPENING_SHARE = 0.1
_NEAR_BLOCKS = 12
_LONGEST_RUBRIC = 20
_MAX_HEADING_BLOCKS = 4
_START = 10
# Below this likeness, from 0 to 100, two titles share only what any two sentences do.
_CHANCE_LIKENESS = 55
# A heading that is one of the parts of a stated title agrees with it at least this much.
_PART_OF_A_TITLE = 0.6
# A byline and a date may stand between a headline and its text.
_BLOCKS_ABOVE_TEXT = 3
_LONGEST_UNMARKED_HEADLINE = 120
# A sentence or two, beyond the length of a label.
_PROSE_ABOVE_A_SUBHEADING = 100
# A list's date before the headline, and the sign of a permalink after it.
_TRIMMINGS = re.compile(r"^\d\d?[./]\d\d?[./]\d{4} ?[-–|:] (?=\S)|(?<=\S) ?¶$")


def rank_headlines(
    tree: Tree, layout: Layout | None, titles: list[Title], site: SiteNames
) -> list[Heading]:
    """Return the candidates for the headline, the best first."""
    ranked = [_stated(title, site, len(titles) == 1) for title in titles]
    if layout is not None:
        ranked += _headings(layout, titles, site)
    ranked.sort(key=lambda heading: -heading.score)
    if ranked and layout is not None and (best := ranked[0]).box is not None:
        box = layout.outline.boxes[best.box]
        if (box.start, box.end) == (best.start, best.end):
            best.text = without_kicker(tree.element_of(box), best.text, titles)
        best.text = _TRIMMINGS.sub("", without_site(tidy(best.text), site))
    elif ranked and layout is not None and ranked[0].source == "title":
        ranked[0].text = without_signature(ranked[0].text, tree, layout.outline)
    return ranked


def _stated(title: Title, site: SiteNames, is_alone: bool) -> Heading:
    if site.is_site(title.key):
        return Heading(title.text, title.source, 0.0, "is the site's name")
    if title.key in rubric_keys():
        return Heading(title.text, title.source, 1.0, _RUBRIC)
    score = _LONE_TITLE_SCORE if is_alone and title.source == "title" else _STATED_SCORE
    return Heading(title.text, title.source, score, "is stated in the page's metadata")


def _demote_breadcrumb(layout: Layout, headings: list[Heading], opening: int) -> None:
    """Some sites give the h1 to a trail's last step, for search engines, and show another."""
    best, boxes = max(headings, key=lambda heading: heading.score), layout.outline.boxes
    box = boxes[best.box or 0]
    if "breadcrumb" not in f"{box.classes} {boxes[box.parent].classes}".lower():
        return
    for own in headings:
        if own.source in _RANKS and own.agreement > 0.9 and best.end <= own.start <= opening:
            best.score, best.why = own.score - 1, f"{best.why}, is in a breadcrumb trail"
            return


def _demote_masthead(
    layout: Layout, headings: list[Heading], titles: list[Title], opening: int
) -> None:
    """A blog that declares no name shows it in a heading, above the box with the post's own."""
    best = max(headings, key=lambda heading: heading.score)
    key = key_of(best.text)
    if best.box is None or any(key == t.key and t.source != "title" for t in titles):
        return
    outline = layout.outline
    in_header = any(box.hints & _HEADER for box in outline.around(best.box))
    for own in headings:
        if own.box is None or own.source not in _RANKS or not best.end <= own.start <= opening:
            continue
        apart = [
            box for box in outline.around(own.box) if box.start >= best.end and box.end > opening
        ]
        own_key = key_of(own.text)
        is_other_part = own.agreement >= _PART_OF_A_TITLE and any(
            own_key in title.key.replace(key, "") for title in titles if key in title.part_keys
        )
        is_post = in_header and own.source == "h1" and any(box.tag == "article" for box in apart)
        if apart and " " in own.text and (is_other_part or is_post):
            best.score, best.why = own.score - 1, f"{best.why}, {_IN_MASTHEAD}"
            return


def _demote_subheadings(headings: list[Heading], prose: list[float]) -> None:
    """A guide's subheadings repeat the words of its title, and stand nearer to its longest part."""
    own = max((one for one in headings if one.source == "h1"), key=lambda h: h.score, default=None)
    if own is None or own.score < _LONE_TITLE_SCORE or not own.agreement or _APART in own.why:
        return
    for other in headings:
        is_rival = other.score > own.score and other.start >= own.end and other.agreement < 0.95
        is_rival = is_rival and other.text not in own.text
        if is_rival and sum(prose[own.end : other.start]) > _PROSE_ABOVE_A_SUBHEADING:
            other.score, other.why = own.score - 1, f"{other.why}, is a subheading of the text"


def _headings(layout: Layout, titles: list[Title], site: SiteNames) -> list[Heading]:
    outline, prose = layout.outline, layout.prose()
    core = layout.core(prose)
    first, last = outline.boxes[core].start, outline.boxes[core].end
    running = list(accumulate(prose[first:last]))
    opening: int = first + bisect_left(running, running[-1] * _OPENING_SHARE)
    around = layout.inherited(core)
    headings = []
    for index, start, end in islice(_places(layout, titles, opening, last), _MAX_CANDIDATES):
        box, blocks = outline.boxes[index], outline.blocks[start:end]
        text = " ".join([block.text for block in blocks])
        if len(text) > MAX_TITLE_CHARS or not (key := key_of(text)):
            continue
        agreement = max([_agreement(key, title) for title in titles], default=0.0)
        points = _points(box, blocks[0], around[index], opening - start)
        points["agrees with a stated title"] = 4 * agreement
        if box.tag == "h1" and agreement > 0.9:
            points[_APART] = points[_IN_MASTHEAD] = 0  # the classes around it mislead
        if site.is_site(key):
            points["is the site's name"] = -6 if key in site.keys or not agreement else -2
        if key in rubric_keys():
            points[_RUBRIC] = -6.5 if agreement else -3
        elif " " not in text and len(key.encode()) < _LONGEST_RUBRIC:
            points["is one word"] = -1.5
        why = ", ".join(reason for reason, worth in points.items() if worth)
        source = box.tag if box.tag in _RANKS else "page_text"
        score = sum(points.values())
        headings.append(Heading(text, source, score, why, agreement, index, start, end))
    if len(headings) > 1:
        _demote_breadcrumb(layout, headings, opening)
        _demote_masthead(layout, headings, titles, opening)
        _demote_subheadings(headings, prose)
    return headings


def _places(
    layout: Layout, titles: list[Title], opening: int, last: int
) -> Iterator[tuple[int, int, int]]:
    """Yield the box and the blocks of each h1, each heading by the text and each stated title."""
    boxes, blocks = layout.outline.boxes, layout.outline.blocks
    stated = " ".join([part for t in titles for part in (t.text, *t.long_parts)]).casefold()
    for box in boxes:
        if box.hints & _HEADING and 0 < box.end - box.start <= _MAX_HEADING_BLOCKS:
            is_near = box.tag == "h1" or opening - 2 * _NEAR_BLOCKS <= box.start <= opening
            text = blocks[box.end - 1].text
            if is_near or text[:_START].casefold() in stated or text[-_START:].casefold() in stated:
                yield box.number, box.start, box.end
    forms = {part[:_START] for title in titles for part in (title.text, *title.long_parts)}
    starts = (*forms, *map(str.upper, forms))
    for start in range(last):
        block = blocks[start]
        is_above = opening - _BLOCKS_ABOVE_TEXT <= start <= opening
        is_title = block.text.startswith(starts) or (is_above and _is_set_as_title(block, layout))
        if is_title and boxes[block.box].tag not in _RANKS:
            yield block.box, start, start + 1


def _is_set_as_title(block: Block, layout: Layout) -> bool:
    """Old pages set their headline in bold, or in a box that is only called a title."""
    text = block.text
    is_line = _LONGEST_RUBRIC < len(text) <= _LONGEST_UNMARKED_HEADLINE and text[-1] not in ".:"
    return is_line and bool((block.hints | layout.alike[block.box]) & _LOOKS_LIKE_A_TITLE)


def _points(box: Box, block: Block, around: int, above_text: int) -> dict[str, float]:
    hints = box.hints | block.hints
    points = {f"is in <{box.tag}>": _RANKS.get(box.tag, -0.5)}
    if hints & _TITLE:
        points["is marked as a title"] = 0.5
    if (around | hints) & _BRAND and above_text > _NEAR_BLOCKS / 4:
        points[_IN_MASTHEAD] = -1.5
    if around & _ELSEWHERE:
        points[_APART] = -1.5
    if block.links and is_front_page(block.links[0][2]):
        points["links to the home page"] = -4
    elif block.links:
        points["is a link"] = -0.3
    if above_text < 0:
        points["stands below the start of the text"] = -1.2
    else:
        points["stands above the text"] = 1.8 / (1 + above_text / _NEAR_BLOCKS)
    return points


def _agreement(key: str, title: Title) -> float:
    if key == title.key:
        return 1.0
    if key in title.part_keys:
        share = len(key) / len(title.key)
        return min(0.9, 0.2 + share) if len(key) < _LONGEST_RUBRIC else min(0.95, 0.45 + share)
    if key in title.key:
        return min(0.95, 0.15 + len(key) / len(title.key))
    if title.key in key:
        return min(0.9, 0.3 + len(title.key) / len(key))
    likeness = fuzz.ratio(key, title.key, score_cutoff=_CHANCE_LIKENESS - 10)
    return max(0.0, (likeness - _CHANCE_LIKENESS + 10) / 60)
