"""Finds a page's headline and body, from which the finders of its other fields start."""

from collections.abc import Sequence

from transforms.documents.html.layout import Layout
from transforms.documents.html.page import NEXT_TO_NO_TEXT, ParsedPage
from transforms.documents.html.parse import parse_html
from transforms.fields.body.blocks import choose_body
from transforms.fields.body.features import Describer
from transforms.fields.body.recovery import uncovered
from transforms.fields.body.scorer import block_chances, trained_scorer
from transforms.fields.headline.from_html import rank_headlines
from transforms.fields.headline.titles import stated_titles
from transforms.fields.publisher.from_html import site_names
from transforms.fields.site_rules.from_html import has_ruled_body, ruled_blocks, ruled_heading
from transforms.settings import SiteRule

_SAME_TITLE = 0.6


def parse_page(html: str | bytes, url: str | None, rules: Sequence[SiteRule] = ()) -> ParsedPage:
    """Parse a page, given as text or UTF-8, and find its headline and body."""
    page = _parse(html := _utf8(html), url, rules)
    is_short = _body_chars(page) < NEXT_TO_NO_TEXT and not has_ruled_body(page)
    if is_short and (mended := uncovered(html)):
        second = _parse(mended, url, rules)
        is_titled = second.heading is not None and second.heading.agreement > _SAME_TITLE
        if is_titled and _body_chars(second) >= NEXT_TO_NO_TEXT:
            return second
    return page


def _utf8(html: str | bytes) -> bytes:
    return html.removeprefix("\ufeff").encode(errors="replace") if isinstance(html, str) else html


def _body_chars(page: ParsedPage) -> int:
    return sum([len(page.outline.blocks[index].text) for index in page.body_blocks])


def _parse(html: bytes, url: str | None, rules: Sequence[SiteRule]) -> ParsedPage:
    page, describer = survey_page(html, url, rules)
    if describer is not None:
        chances = block_chances(describer, trained_scorer())
        page.body_blocks, page.box_hints = choose_body(describer, chances)
    page.body_blocks = ruled_blocks(page) or page.body_blocks
    return page


def survey_page(
    html: str | bytes, url: str | None, rules: Sequence[SiteRule] = ()
) -> tuple[ParsedPage, Describer | None]:
    """Do all that comes before the block scorer. A page without text has no describer."""
    page = parse_html(_utf8(html), url, rules)
    page.site = site_names(page.meta, page.json_ld, page.url)
    layout = Layout(page.outline) if page.outline.blocks else None
    titles = stated_titles(page.tree, page.meta, page.json_ld, page.site)
    page.headings = rank_headlines(page.tree, layout, titles, page.site)
    if ruled := ruled_heading(page):
        page.headings.insert(0, ruled)
    return page, Describer(layout, page.heading, page.stated) if layout else None
