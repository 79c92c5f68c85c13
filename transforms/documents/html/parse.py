"""Parses a page, once."""

from collections.abc import Sequence

from side_inputs.publishers.sites import host_of
from transforms.documents.html.addresses import base_url, linked, own_url
from transforms.documents.html.formulas import flatten_formulas
from transforms.documents.html.limits import check_page
from transforms.documents.html.metadata import (
    Meta,
    Thing,
    articles_in,
    first_of,
    read_meta,
    read_scripts,
    text_in,
)
from transforms.documents.html.page import ParsedPage, Stated
from transforms.documents.html.selectors import apply_rule, rule_for
from transforms.documents.html.streamed import settle_streamed
from transforms.documents.html.tree import Tree
from transforms.settings import SiteRule

_DESCRIPTIONS = ("og:description", "description", "twitter:description", "dc.description")


def parse_html(content: bytes, url: str | None, rules: Sequence[SiteRule] = ()) -> ParsedPage:
    """Return the metadata and the outline of a page in UTF-8, or raise BadRecordError."""
    check_page(content)
    tree = Tree(content)
    all_scripts = tree.take_scripts()
    json_ld, scripts = read_scripts(all_scripts)
    meta, link_tags = read_meta(tree), linked(tree)
    url = url or own_url(content, link_tags.get("canonical"), meta)
    page = ParsedPage(url, tree, meta, json_ld, scripts)
    page.link_tags = link_tags
    # Each would go through the whole tree, and few pages need them. Programs write both tags.
    if tree.mentions("<template"):
        settle_streamed(tree)
    if tree.mentions("<math"):
        flatten_formulas(tree)
    if rules and (rule := rule_for(url, rules)):
        page.rule_site, page.selected = rule.site, apply_rule(tree, rule)
    page.outline = tree.outline()
    page.base = base_url((base.get("href") for base in tree.tags("base")), url)
    page.stated, page.script_count = _stated(meta, json_ld, url), len(all_scripts)
    page.box_hints = [0] * len(page.outline.boxes)
    return page


def _stated(meta: Meta, json_ld: list[Thing], url: str | None) -> Stated:
    article = next(iter(articles_in(json_ld)), {})
    description = first_of(meta, *_DESCRIPTIONS) or text_in(article.get("description"))
    host = (host_of(url) or "").removeprefix("www.")
    return Stated(description or "", text_in(article.get("articleBody")) or "", host)
