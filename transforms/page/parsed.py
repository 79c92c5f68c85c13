"""A page's tree and metadata, as the finders of single fields see it."""

from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode


@dataclass(slots=True)
class ParsedPage:
    """One parse of a page. Finders read it and leave it as it is."""

    url: str | None
    tree: LexborHTMLParser
    meta: dict[str, list[str]]  # contents by name, property or itemprop, in lower case
    json_ld: list[dict[str, Any]]  # every typed JSON-LD object, in document order
    headline: LexborNode | None
    body: list[LexborNode]  # the blocks of the article's text, in order
