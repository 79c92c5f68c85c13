"""Tells a page's own reviews from those of the fact checks that it lists or recommends."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz import fuzz, utils

from side_inputs.publishers.mirrors import original_url
from transforms.article import ClaimReview
from transforms.documents.html.addresses import absolute, is_front_page
from transforms.documents.html.metadata import first_of
from transforms.documents.html.page import ParsedPage
from transforms.screen.listings import listing_detail

_ADDRESS = re.compile(r"(?:[a-z]+:)?//(?:(?:www|m|amp)\.)?([^?#]*)(?:\?([^#]*))?")
_AMP = re.compile(r"/amp(?=/|$)|\.amp(?=\.html|$)")
_TRACKING = re.compile(r"utm_|fbclid|gclid|amp\b")
# Of 100. A headline repeats most of its claim, and adds "No," or "Fact check:".
_SAME_WORDING = 75
_FEWEST_HEADLINE_CHARS = 12


class Marked(NamedTuple):
    """A review in a page's markup, and what tells whose it is."""

    review: ClaimReview
    source: str
    address: str | None  # of the fact check, by the markup or by a teaser's link
    title: str | None
    is_listed: bool = False  # it is an entry of a list, or a teaser


def why_not_own(found: list[Marked], page: ParsedPage) -> list[str | None]:
    """Say for each review why it is another page's, or give None if it is this one's.

    An address that differs is not enough. Markup keeps old and short addresses, and a copy on
    another site keeps the original's.
    """
    stated = (page.url, page.link_tags.get("canonical"), first_of(page.meta, "og:url"))
    own = {_key(absolute(address, page.base)) for address in stated} - {None}
    keys = [_key(one.address) for one in found]
    others = set(keys) - own - {None}
    if own.issuperset(keys):
        return [None] * len(found)
    is_listing = listing_detail(page) is not None
    linked = _linked(page) if others else set()

    def reason(one: Marked, key: str | None) -> str | None:
        if key in own:
            return None
        if key and (len(others) > 1 or not own.isdisjoint(keys)):
            return f"it belongs to {one.address}"
        if _is_headlined(one, page):
            return None
        if key and (key in linked or one.is_listed):
            return f"it belongs to {one.address}"
        return "the page is a list of others" if is_listing else None

    return list(map(reason, found, keys))


def _key(url: str | None) -> str | None:
    """Return what the spellings of one page's address share. A site's root names no fact check."""
    url = original_url(url) if url else None
    if not url or is_front_page(url) or not (match := _ADDRESS.match(url.lower())):
        return None
    path = _AMP.sub("", unquote(unquote(match[1]))).rstrip("/")
    query = sorted(one for one in (match[2] or "").split("&") if one and not _TRACKING.match(one))
    # After a slug a query only tracks the reader. After index.php it names the page.
    return path if "-" in path.partition("/")[2].rpartition("/")[2] else "&".join([path, *query])


def _linked(page: ParsedPage) -> set[str | None]:
    addresses = {link.get("href") for link in page.tree.tags("a")}
    return {_key(absolute(address, page.base)) for address in addresses}


def _is_headlined(one: Marked, page: ParsedPage) -> bool:
    heading = page.heading
    if heading is None or len(heading.text) < _FEWEST_HEADLINE_CHARS:
        return False
    if heading.box is not None and any(
        block.links for block in page.outline.blocks[heading.start : heading.end]
    ):
        return False  # a list's first teaser
    return any(
        fuzz.ratio(text, heading.text, processor=utils.default_process) >= _SAME_WORDING
        for text in (one.title, one.review.claim)
        if text
    )
