"""A page's tree and metadata, as the finders of single fields see it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from transforms.page.metadata import read_meta, read_scripts


@dataclass(slots=True)
class ParsedPage:
    """One parse of a page. Finders read it and leave it as it is."""

    url: str | None
    tree: LexborHTMLParser  # all but scripts and styles
    meta: dict[str, list[str]]  # contents by name, property or itemprop, in lower case
    json_ld: list[dict[str, Any]]  # every typed JSON-LD object, in document order
    headline: LexborNode | None
    body: list[LexborNode]  # the blocks of the article's text, in order
    scripts: list[str] = field(default_factory=list)  # the text of inline scripts, less JSON-LD


def parse_page(html: str, url: str | None) -> ParsedPage:
    """Parse a page, and find its headline and body."""
    tree = LexborHTMLParser(html)
    json_ld, scripts = read_scripts(tree)
    tree.strip_tags(["script", "style"])
    meta = read_meta(tree)
    paragraphs = [(p, (p.parent or p).mem_id) for p in tree.tags("p")]
    sizes: Counter[int] = Counter()
    for paragraph, parent in paragraphs:
        sizes[parent] += len(paragraph.text())
    best = max(sizes, key=sizes.__getitem__, default=None)
    body = [paragraph for paragraph, parent in paragraphs if parent == best]
    title = " ".join(meta.get("og:title", []) + [t.text() for t in tree.tags("title")[:1]])
    headings = tree.css("h1, h2")
    named = [h for h in headings if len(t := h.text().strip()) > 15 and t in title]
    headline = named[0] if named else tree.css_first("h1")
    return ParsedPage(url, tree, meta, json_ld, headline, body, scripts)
