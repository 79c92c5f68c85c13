"""Finds the pictures that a script or a style is left to load."""

import re
from collections.abc import Iterator

from transforms.candidates import ImageCandidate
from transforms.documents.html.addresses import absolute
from transforms.documents.html.hints import hints_of
from transforms.documents.html.outline import Attributes
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import Element
from transforms.fields.images.placement import OUTSIDE, extent_of

# Lazy loaders keep the real address in one of these, and a stand-in in ``src``.
_LAZY_NAMES = "src lazy-src original lazy original-src url lazyload hi-res-src full-src echo"
_LAZY = tuple(f"data-{name}" for name in _LAZY_NAMES.split())
# Others have names of their own, which count where ``src`` is plainly a stand-in.
_STAND_IN = re.compile(r"^(?:data:|#|$)|blank|place-?holder|spacer|1x1|lazy|loading|transparent")
_NAMES_A_SOURCE = re.compile(r"src|original|lazy|image|img|url|file|bg|background|^itemid$")
_ON_CONTAINERS = ("src", "image", "img", "bg", "background", "background-image")
_CONTAINERS = ", ".join(["[itemid], [style*='url(']", *(f"[data-{one}]" for one in _ON_CONTAINERS)])
_BACKGROUND = re.compile(r"""background(?:-image)?\s*+:[^;(]{0,80}+\(\s*+['"]?([^'")]+)""", re.I)
_PICTURE = re.compile(r"[^\s{<]*\.(?:jpe?g|png|webp|avif|gif)(?:[?#/]\S*)?", re.IGNORECASE)
_NO_CONTAINERS = frozenset({"img", "amp-img", "source", "iframe", "video", "picture"})
_MAX_CONTAINERS = 200
_MAX_WRAPPERS = 20
_MAX_URL_CHARS = 2000


def deferred_source(attributes: Attributes, base: str | None) -> str | None:
    """Return the address that a lazy loader will give an image, if there is one."""
    url = None
    for deferred in filter(None, map(attributes.get, _LAZY)):
        url = url or absolute(deferred, base)
    if url or not _STAND_IN.search((attributes.get("src") or "")[:_MAX_URL_CHARS].lower()):
        return url
    return absolute(_named_source(attributes), base)


def on_containers(page: ParsedPage) -> Iterator[ImageCandidate]:
    """Yield the article's pictures that have no image element."""
    if not (extent := extent_of(page)):
        return
    for element in page.tree.element_of(extent.frame).find_all(_CONTAINERS)[:_MAX_CONTAINERS]:
        if element.tag in _NO_CONTAINERS:
            continue
        styled = _BACKGROUND.search(element.get("style"))
        url = absolute(_named_source(element.attributes) or (styled and styled[1]), page.base)
        is_picture = url and _PICTURE.fullmatch(url[:_MAX_URL_CHARS])
        if url and is_picture and not element.find("img[src]:not([src^='data:']), a"):
            number = _own_box(element, page)
            box = page.outline.boxes[number or 0]
            if number is not None and box.start <= extent.last and box.end >= extent.first:
                yield ImageCandidate(url, "body")


def _own_box(start: Element, page: ParsedPage) -> int | None:
    """Return the box around an element, unless it is furniture or a link. Empty ones have none."""
    element: Element | None = start
    for _ in range(_MAX_WRAPPERS):
        if element is None or element.tag == "a":
            break
        if (number := page.tree.box_around(element, 1)) or element.tag == "body":
            return None if page.box_hints[number] & OUTSIDE else number
        if hints_of(element.attributes) & OUTSIDE:
            break
        element = element.parent
    return None


def _named_source(attributes: Attributes) -> str | None:
    for name, value in attributes.items():
        is_source = value and name != "src" and _NAMES_A_SOURCE.search(name)
        if is_source and _PICTURE.fullmatch(address := (value or "").strip()[:_MAX_URL_CHARS]):
            return address
    return None
