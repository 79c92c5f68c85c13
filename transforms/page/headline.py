"""Chooses the headline: the heading that the page's titles and its layout agree on."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz

from transforms.page.addresses import is_front_page
from transforms.page.hints import hint
from transforms.page.kickers import without_kicker
from transforms.page.layout import Layout
from transforms.page.outline import Block, Box
from transforms.page.rendering import tidy
from transforms.page.titles import MAX_TITLE_CHARS, SiteNames, Title, key_of, without_site

_RANKS = {"h1": 3.0, "h2": 1.6, "h3": 1.0, "h4": 0.6, "h5": 0.4, "h6": 0.4}
_TITLE = hint("title")
_BRAND = hint("brand")
_ELSEWHERE = hint("footer", "consent", "dialog", "comments", "related", "menu", "sidebar", "aside")
_IN_MASTHEAD = "is in the site's masthead"
_APART = "stands apart from the article"
# A stated title scores this, so a heading with less to say for it loses to the metadata.
_STATED_SCORE = 3.0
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


@dataclass(slots=True)
class Heading:
    """A candidate for the headline. It stands in ``blocks[start:end]``, if it is on the page."""

    text: str
    source: str
    score: float
    why: str
    agreement: float = 0.0
    box: int | None = None
    start: int = 0
    end: int = 0

    @property
    def confidence(self) -> float:
        if self.box is None:
            return 0.6 if self.source == "title" else 0.8
        return (0.75 if self.source == "h1" else 0.6) + 0.23 * self.agreement


def rank_headlines(layout: Layout | None, titles: list[Title], site: SiteNames) -> list[Heading]:
    """Return the candidates for the headline, the best first."""
    ranked = [
        Heading(title.text, title.source, _STATED_SCORE, "is stated in the page's metadata")
        if not site.is_site(title.key)
        else Heading(title.text, title.source, 0.0, "is the site's name")
        for title in titles
    ]
    if layout is not None:
        ranked += _headings(layout, titles, site)
    ranked.sort(key=lambda heading: -heading.score)
    if ranked and layout is not None and (best := ranked[0]).box is not None:
        box = layout.outline.boxes[best.box]
        if (box.start, box.end) == (best.start, best.end):
            best.text = without_kicker(box.node, best.text, titles)
        best.text = without_site(tidy(best.text), site)
    return ranked


def _headings(layout: Layout, titles: list[Title], site: SiteNames) -> Iterator[Heading]:
    outline, prose = layout.outline, layout.prose()
    core = layout.core(prose)
    first, last = outline.boxes[core].start, outline.boxes[core].end
    running = prose[first:last].cumsum()
    opening = first + int(running.searchsorted(running[-1] * _OPENING_SHARE))
    around = layout.inherited(core)[0]
    for count, (index, start, end) in enumerate(_places(layout, titles, opening, last)):
        if count == _MAX_CANDIDATES:
            return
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
        if " " not in text and len(key.encode()) < _LONGEST_RUBRIC:
            points["is one word"] = -1.5
        why = ", ".join(reason for reason, worth in points.items() if worth)
        source = box.tag if box.tag in _RANKS else "page_text"
        yield Heading(text, source, sum(points.values()), why, agreement, index, start, end)


def _places(
    layout: Layout, titles: list[Title], opening: int, last: int
) -> Iterator[tuple[int, int, int]]:
    """Yield the box and the blocks of each h1, each heading by the text and each stated title."""
    boxes, blocks = layout.outline.boxes, layout.outline.blocks
    stated = " ".join([part for t in titles for part in (t.text, *t.long_parts)]).casefold()
    for index, box in enumerate(boxes):
        if box.tag in _RANKS and 0 < box.end - box.start <= _MAX_HEADING_BLOCKS:
            is_near = box.tag == "h1" or opening - 2 * _NEAR_BLOCKS <= box.start <= opening
            text = blocks[box.end - 1].text
            if is_near or text[:_START].casefold() in stated or text[-_START:].casefold() in stated:
                yield index, box.start, box.end
    forms = {part[:_START] for title in titles for part in (title.text, *title.long_parts)}
    starts = (*forms, *map(str.upper, forms))
    for start, block in enumerate(blocks[:last]):
        if block.text.startswith(starts) and boxes[block.box].tag not in _RANKS:
            yield block.box, start, start + 1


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
