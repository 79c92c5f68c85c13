"""Finds a page's candidates for the lead image and the body's images."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from transforms.candidates import ImageCandidate
from transforms.documents.html.addresses import absolute, same_page
from transforms.documents.html.hints import hints_of
from transforms.documents.html.metadata import articles_in, first_of, listed, resolved, text_in
from transforms.documents.html.outline import Attributes, Embedded
from transforms.documents.html.page import ParsedPage
from transforms.fields.images.lazy import deferred_source, on_containers
from transforms.fields.images.placement import OF_OTHERS, within_article
from transforms.fields.images.renditions import same_picture

_SHARED = {
    "open_graph": ("og:image", "og:image:secure_url", "og:image:url"),
    "twitter_card": ("twitter:image", "twitter:image:src"),
}
_SOURCE_SETS = ("data-srcset", "data-lazy-srcset", "srcset")
# As the HTML Standard has it: an address may hold commas, and only a space or a last comma ends it.
_SOURCE = re.compile(r"[\s,]*+(\S++)(?:(?<=,)|\s*+([\d.]*+)([wx]?)[^,]*+)")
_IMAGE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif)\b|attachment|/(?:File|Datei):", re.I)
_PIXELS = re.compile(r"\s*(\d{1,5})(?:\.\d+)?\s*(?:px)?\s*")
_MAX_SOURCES = 20
_MAX_IMAGES = 200


def find_images(page: ParsedPage) -> tuple[ImageCandidate, ...]:
    """Return the images that stand for the article, then those in it."""
    embedded = (one for one in within_article(page) if one.tag in ("img", "amp-img"))
    shown = filter(None, chain((_shown(one, page) for one in embedded), on_containers(page)))
    stated: list[ImageCandidate] = []
    for image in _stated(page):
        if not any(same_picture(image.url, earlier.url) for earlier in stated):
            stated.append(image)
    return (*stated, *islice(shown, _MAX_IMAGES))


def _stated(page: ParsedPage) -> Iterator[ImageCandidate]:
    meta = page.meta
    for source, names in _SHARED.items():
        if url := absolute(first_of(meta, *names), page.base):
            # With several images, the tags do not say which size is whose.
            alone = len(set(meta.get(names[0], ()))) <= 1
            width, height = (first_of(meta, f"{names[0]}:{side}") for side in ("width", "height"))
            size = (_pixels(width), _pixels(height)) if alone else (None, None)
            yield ImageCandidate(url, source, *size, lead=True)
    for article in articles_in(page.json_ld)[:1]:
        for value in listed(article.get("image") or article.get("thumbnailUrl"))[:1]:
            image = resolved(value, page.json_ld)
            sized = image if isinstance(image, dict) else {}
            if url := absolute(text_in(image, "url") or text_in(image, "contentUrl"), page.base):
                size = _pixels(sized.get("width")), _pixels(sized.get("height"))
                yield ImageCandidate(url, "json_ld", *size, lead=True)
    if url := absolute(page.link_tags.get("image_src") or first_of(meta, "image"), page.base):
        yield ImageCandidate(url, "meta", lead=True)


def _shown(embedded: Embedded, page: ParsedPage) -> ImageCandidate | None:
    element = page.tree.element_of(embedded)
    attributes = element.attributes
    if hints_of(attributes) & OF_OTHERS or _is_teaser(embedded, page):
        return None
    width, height = _pixels(attributes.get("width")), _pixels(attributes.get("height"))
    lazy = deferred_source(attributes, page.base)
    url = lazy or absolute(attributes.get("src"), page.base)
    widest, stated_width = _widest(attributes)
    parent = element.parent
    if parent is not None and parent.tag == "picture":
        for source in islice(parent.children(), _MAX_SOURCES):
            offered, offered_width = _widest(source.attributes)
            is_wider = (offered_width or 0) > (stated_width or width or 0)
            if offered and (is_wider or not (widest or url)):
                widest, stated_width = offered, offered_width
    if larger := absolute(widest, page.base):
        url = larger
        # An icon's sharper copy is still shown as an icon, so a declared size stands.
        width = width if width or height else stated_width
    if (lazy or larger) and (width or 0) <= 1 and (height or 0) <= 1:
        width = height = None  # the stand-in's size
    return ImageCandidate(url, "body", width, height) if url else None


def _is_teaser(embedded: Embedded, page: ParsedPage) -> bool:
    """A picture that links to another page, and has that page's title beside it, advertises it."""
    href = embedded.href
    if not href or _IMAGE_FILE.search(href):
        return False
    target = absolute(href, page.base)
    if target is None or same_page(target, page.url):
        return False
    beside = page.outline.blocks[max(embedded.position - 1, 0) : embedded.position + 2]
    return any(block.linked > 0.5 and block.links[0][2] == href for block in beside)


def _widest(attributes: Attributes) -> tuple[str | None, int | None]:
    offered = next(filter(None, map(attributes.get, _SOURCE_SETS)), "")
    best, best_size, best_width = None, -1.0, None
    for address, number, unit in _SOURCE.findall(offered):
        size = float(number) if number.replace(".", "", 1).isdecimal() else 1.0
        if size > best_size and not address.startswith("data:"):
            best, best_size = address.rstrip(","), size
            best_width = _pixels(number) if unit == "w" else None
    return best, best_width


def _pixels(value: Any) -> int | None:
    match = _PIXELS.fullmatch(str(value)[:20]) if isinstance(value, str | int | float) else None
    return int(match[1]) or None if match else None
