"""The elements that a page marks as its byline, apart from those of comments and teasers."""

import functools
import re
from typing import final

from ahocorasick_rs import AhoCorasick

from side_inputs.languages.word_lists import words
from transforms.documents.html.outline import Block
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import COMMENT, TEXT, Element

_MAX_DEPTH = 60  # deeper than any template nests a byline
_TEASER_LEVELS = 2  # a wider box holds the article's own byline beside its teasers
_NAME_WORDS = 4
_OTHER_TAGS = frozenset({"nav", "figcaption", "blockquote", "head", "template", "button"})
_NAMING = frozenset({"class", "id", "rel", "itemprop", "property", "data-testid", "data-component"})
MAX_NAMES_CHARS = 240  # beyond this, a class list is generated styling
# Classes that describe a box, and Webflow's for any piece of a template.
_NOT_PLACES = ("has-", "no-", "with-", "tag-", "category-", "w-embed")
_CAMEL = re.compile("(?<=[a-z])(?=[A-Z])")
_AUTHOR_PARTS = re.compile("author|autor|byline|avatar|profile")


@functools.cache
def _pattern(key: str, form: str) -> re.Pattern[str]:
    return re.compile(form.format("|".join(map(re.escape, words("byline_markup", key)))))


@functools.cache
def _searcher(key: str) -> AhoCorasick:
    return AhoCorasick(words("byline_markup", key))


def _has_any(key: str, names: str) -> bool:
    return bool(_searcher(key).find_matches_as_indexes(names))


@functools.lru_cache(maxsize=16384)
def _is_elsewhere(names: str) -> bool:
    """Read a class or an id. "author-photo" and "has-comments" do not lead elsewhere."""
    names = names if names.islower() else _CAMEL.sub("-", names).lower()
    for name in names.split() if _has_any("elsewhere", names) else ():
        match = _pattern("elsewhere", r"(?<![a-z])(?:{})(?!ary)").search(name)
        if match is None or name.startswith(_NOT_PLACES):
            continue
        owner = name[: match.start()]
        if match[0] == "credit" and owner.rstrip("-_").endswith(("article", "story")):
            continue
        if not (match[0] in ("photo", "foto", "credit") and _AUTHOR_PARTS.search(owner)):
            return True
    return False


def is_profile_link(address: str) -> bool:
    """Say whether a link leads to an author's own page."""
    return _pattern("profiles", r"/(?:{})/[^/]|[?&]author=").search(address) is not None


def is_name_element(node: Element) -> bool:
    """Say whether markup gives a marked element's text as one author's name."""
    attributes = node.attributes
    names = f"{attributes.get('class')} {attributes.get('itemprop')}".lower()
    return node.tag == "a" or "name" in names or "fn" in names.split() or "vcard" in names


@functools.lru_cache(maxsize=16384)
def speaks_of_author(names: str) -> bool:
    """Say whether a class list, an id or the like names an author's element."""
    if not _has_any("classes", names := names.lower()):
        return False
    return _has_any("classes", _pattern("not_bylines", "{}").sub("", names))


def is_marked(node: Element) -> bool:
    """Say whether an element's attributes speak of an author."""
    for key, value in node.attributes.items():
        if value and key in _NAMING and speaks_of_author(value[:MAX_NAMES_CHARS]):
            return True
    return False


@final
class Surroundings:
    """Tells where a node stands in relation to the article's headline and text."""

    _page: ParsedPage
    _around_article: set[int]
    _verdicts: dict[int, bool]

    def __init__(self, page: ParsedPage) -> None:
        self._page, self._around_article = page, set()
        blocks = page.outline.blocks
        holders = list(dict.fromkeys([blocks[index].box for index in page.body_blocks]))
        anchors = [0, *holders[:1], *holders[-1:]] if page.outline.boxes else []
        node: Element | None
        for node in (page.headline, *map(page.element_at, anchors)):
            while node is not None and node.key not in self._around_article:
                self._around_article.add(node.key)
                node = node.parent
        self._verdicts = dict.fromkeys(self._around_article, False)

    def holds_article(self, node: Element) -> bool:
        """Say whether a node is, or holds, the headline or an end of the text."""
        return node.key in self._around_article

    def is_block_elsewhere(self, block: Block) -> bool:
        node = self._page.element_at(block.box)
        return self.is_elsewhere(node) or self.is_in_teaser(node)

    def is_in_teaser(self, node: Element) -> bool:
        """Say whether a node stands right beside a headline that links to another page."""
        parent = node.parent
        for _ in range(_TEASER_LEVELS):
            if parent is None or self.holds_article(parent):
                return False
            if _has_headline(parent) and parent.find(":is(h2, h3, h4) a, a :is(h2, h3, h4)"):
                return True
            parent = parent.parent
        return False

    def is_elsewhere(self, start: Element) -> bool:
        """Say whether a node belongs to a comment, a teaser, a caption or the site's frame."""
        path: list[int] = []
        node: Element | None = start
        verdict = True
        while node is not None and len(path) < _MAX_DEPTH:
            if node.key in self._verdicts:
                verdict = self._verdicts[node.key]
                break
            path.append(node.key)
            if node.tag not in (TEXT, COMMENT) and _leads_elsewhere(node):
                break
            node = node.parent
        self._verdicts.update(dict.fromkeys(path, verdict))
        return verdict


def _leads_elsewhere(node: Element) -> bool:
    tag, attributes = node.tag, node.attributes
    if tag in _OTHER_TAGS:
        return True
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}"
    if _is_elsewhere(names[:MAX_NAMES_CHARS]) or "comment" in (attributes.get("itemprop") or ""):
        return True
    if tag in ("article", "li", "a") and not _AUTHOR_PARTS.search(names.lower()):
        return _has_headline(node)
    return False


def _has_headline(node: Element) -> bool:
    """Say whether an element has a headline of its own: longer than a name, and no byline."""
    heading = node.find("h1, h2, h3, h4")
    said = heading.text().split() if heading is not None else []
    return len(said) > _NAME_WORDS and said[0].lower() != "by"
