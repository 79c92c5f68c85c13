"""Tells a list of other pages, such as a front page or search results, from an article."""

from itertools import pairwise

from side_inputs.publishers.sites import host_of
from transforms.documents.html.addresses import is_front_page
from transforms.documents.html.hints import hint
from transforms.documents.html.metadata import articles_in, types_of
from transforms.documents.html.outline import Block
from transforms.documents.html.page import ParsedPage

_LIST_TYPES = frozenset({"CollectionPage", "SearchResultsPage"})
_HEADING = hint("heading")
_AROUND_THE_CONTENT = hint("footer", "aside", "sidebar", "menu", "related", "hidden", "comments")
# A linked line as long as this is another page's title, not a menu's entry.
_TITLE_CHARS = 25
_FEWEST_TEASERS = 5
# A teaser's blurb, or the introduction to a section, is shorter than this.
_BLURB_CHARS = 450
# A section is called "World" or "Science and health". A headline is a sentence.
_WORDS_OF_A_RUBRIC = 4


def claims_article(page: ParsedPage) -> bool:
    """Say whether the metadata describes one dated article. Many sites call every page one."""
    if "article:published_time" in page.meta or "citation_title" in page.meta:
        return True
    dated = [one for one in articles_in(page.json_ld) if one.get("datePublished")]
    return bool(dated) and len({str(one.get("headline")) for one in dated}) < _FEWEST_TEASERS


def listing_detail(page: ParsedPage) -> str | None:
    """Say how a page shows itself to be a list of others, or return None."""
    blocks, body = page.outline.blocks, page.body_blocks
    teasers = _teasers(page)
    if len(teasers) < _FEWEST_TEASERS:
        return "it has nothing but links" if _is_only_links(page) else None
    is_front = bool(page.url and is_front_page(page.url))
    declared = is_front or any(_LIST_TYPES.intersection(types_of(one)) for one in page.json_ld)
    if claims_article(page) and not is_front:
        return None
    # The text between one teaser's title and the next, with what comes before the first.
    chosen = set(body)
    runs = [
        sum(len(blocks[index].text) for index in range(start + 1, end) if index in chosen)
        for start, end in pairwise([-1, *teasers, len(blocks)])
    ]
    if max(runs) > _BLURB_CHARS * (2 if declared else 1):
        return None
    if not declared and _is_brief(page, teasers):
        return None
    heading = page.heading
    is_story = heading is not None and heading.box is not None and _is_sentence(heading.text)
    if is_story and heading is not None and heading.start not in teasers and not declared:
        own = runs[sum(teaser < heading.start for teaser in teasers)]
        if own or not any(runs):
            return None  # a brief, a video or a gallery, above other stories' teasers
    elif not declared and max(runs) > _BLURB_CHARS / 2 and max(runs) * 2 > sum(runs):
        return None
    return f"it lists {len(teasers)} other pages and has no text of its own"


def _is_brief(page: ParsedPage, teasers: list[int]) -> bool:
    """A section has one line to introduce it. A brief has more, with a row of tags at most."""
    body, heading = page.body_blocks, page.heading
    if len(body) < 2 or heading is None or heading.source != "h1" or " " not in heading.text:
        return False
    among = [teaser for teaser in teasers if heading.start <= teaser < body[-1]]
    size = sum(len(page.outline.blocks[index].text) for index in body)
    return len(among) <= 1 and min(among, default=body[-1]) > body[0] and size > _BLURB_CHARS / 3


def _is_only_links(page: ParsedPage) -> bool:
    """A small site's front page, an empty section or a calendar has too few teasers to tell by."""
    body = [page.outline.blocks[index] for index in page.body_blocks]
    own = sum(len(block.text) * (1 - block.linked) for block in body)
    is_front = bool(body and page.url and is_front_page(page.url))
    if own >= _TITLE_CHARS or not (is_front or any(block.links for block in body)):
        return False
    heading = page.heading
    is_story = heading is not None and heading.box is not None and _is_sentence(heading.text)
    return not (is_story or page.stated.body or claims_article(page))


def _is_sentence(text: str) -> bool:
    unspaced = text[len(text) // 2] > "\u2e80"
    return len(text) > 10 if unspaced else len(text.split()) > _WORDS_OF_A_RUBRIC


def _teasers(page: ParsedPage) -> list[int]:
    """Return the blocks that are titles of other pages of the site, each page once."""
    boxes, host = page.outline.boxes, host_of(page.url) or ""
    found: dict[str, int] = {}
    for index in range(len(page.outline.blocks)):
        block = page.outline.blocks[index]
        if block.linked > 0.7 and not page.box_hints[block.box] & _AROUND_THE_CONTENT:
            is_heading = boxes[block.box].hints & _HEADING != 0 and " " in block.text
            if (is_heading or len(block.text) >= _TITLE_CHARS) and _stays_on_site(block, host):
                found.setdefault(block.links[0][2], index)
    return list(found.values())


def _stays_on_site(block: Block, host: str) -> bool:
    href = block.links[0][2]
    return not href.startswith("#") and ("//" not in href or host.removeprefix("www.") in href)
