"""A page's tree, for the few questions that its outline cannot answer.

Beside it only the walk and its controls know the parser, so another can take its place here.
"""

import functools
from collections.abc import Iterator
from typing import final

from ahocorasick_rs import BytesAhoCorasick
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from transforms.documents.html.outline import Attributes, Box, Embedded, Outline
from transforms.documents.html.walk import walk

TEXT, COMMENT = "-text", "-comment"
_BREAKS = frozenset({"br", "p", "div", "li", "tr", "td", "h1", "h2", "h3", "h4"})


@final
class Element:
    """An element, or with the tag TEXT or COMMENT what stands between elements.

    ``key`` is the same however an element was reached.
    """

    _node: LexborNode
    key: int
    tag: str

    def __init__(self, node: LexborNode) -> None:
        self._node, self.key, self.tag = node, node.mem_id, node.tag or ""

    @property
    def attributes(self) -> Attributes:
        return self._node.attributes

    def get(self, attribute: str) -> str:
        return self._node.attrs.get(attribute) or ""

    def text(self, separator: str = "") -> str:
        return self._node.text(separator=separator)

    def own_text(self) -> str:
        """Return the text that the element opens with, which is all of a script's."""
        child = self._node.first_child
        return "" if child is None else child.text_content or ""

    def shown_text(self) -> str:
        """Return the text, with a line break where one is shown."""
        nodes = self._node.traverse(include_text=True)
        return "".join("\n" if one.tag in _BREAKS else one.text_content or "" for one in nodes)

    def comment(self) -> str:
        return self._node.comment_content or ""

    def holds(self, other: "Element") -> bool:
        node: LexborNode | None = other._node
        while node is not None and node.mem_id != self.key:
            node = node.parent
        return node is not None

    def put_before(self, other: "Element | str") -> None:
        """Move an element, or write a text, to just before this one. The outline is made later."""
        if isinstance(other, str):
            self._node.insert_before(other)
        else:
            self._node.insert_before(other._node, move=True)

    @property
    def parent(self) -> "Element | None":
        return _element(self._node.parent)

    @property
    def previous(self) -> "Element | None":
        return _element(self._node.prev)

    @property
    def next(self) -> "Element | None":
        return _element(self._node.next)

    @property
    def first_child(self) -> "Element | None":
        return _element(self._node.first_child)

    def children(self, with_text: bool = False) -> Iterator["Element"]:
        return map(Element, self._node.iter(include_text=with_text))

    def find(self, selector: str) -> "Element | None":
        """Return the first element that matches a CSS selector, be it this one or inside it."""
        return _element(self._node.css_first(selector))

    def find_all(self, selector: str) -> list["Element"]:
        # A node comes once for each of a list of selectors that it matches.
        return [Element(one) for one in {n.mem_id: n for n in self._node.css(selector)}.values()]


def _element(node: LexborNode | None) -> Element | None:
    return None if node is None else Element(node)


@functools.cache
def _searcher(word: str) -> BytesAhoCorasick:
    """For a single word it uses vector instructions, and so outruns ``in`` many times."""
    return BytesAhoCorasick([word.encode()])


def is_selector(css: str) -> bool:
    try:
        LexborHTMLParser("").css(css)
    except SelectolaxError:
        return False
    return True


@final
class Tree:
    """A parsed page."""

    _parsed: LexborHTMLParser
    _html: bytes
    _boxes: list[LexborNode]
    _embedded: list[LexborNode]
    _numbers: dict[int, int]

    def __init__(self, html: bytes) -> None:
        # With events on, each <option> makes the parser look through all before it.
        self._parsed = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
        self._html = html
        self._boxes, self._embedded, self._numbers = [], [], {}

    @property
    def root(self) -> Element | None:
        return _element(self._parsed.root)

    @property
    def head(self) -> Element | None:
        return _element(self._parsed.head)

    def mentions(self, word: str) -> bool:
        """Say whether a word is anywhere in the page, which is far quicker than a selector."""
        return bool(_searcher(word).find_matches_as_indexes(self._html))

    def find(self, selector: str) -> Element | None:
        return _element(self._parsed.css_first(selector))

    def find_all(self, selector: str) -> list[Element]:
        root = self.root
        return root.find_all(selector) if root else []

    def tags(self, tag: str) -> list[Element]:
        return [Element(node) for node in self._parsed.tags(tag)]

    def attributes_of(self, tag: str) -> list[Attributes]:
        """Return the attributes of each element with a tag."""
        return [node.attributes for node in self._parsed.tags(tag)]

    def take_scripts(self) -> list[Element]:
        """Return the scripts, and remove them and the styles from the tree."""
        scripts = self.tags("script")
        self.remove(scripts)
        self._parsed.strip_tags(["style"])
        return scripts

    def remove(self, elements: list[Element]) -> None:
        """Take elements out of the tree, before its outline is made."""
        for element in elements:
            if element.tag not in ("html", "body"):
                element._node.decompose(recursive=False)  # which frees nothing that is still held

    def outline(self) -> Outline:
        """Walk the body, less its menus, controls and drawings."""
        if (body := self._parsed.body) is None:
            return Outline()
        outline, self._boxes, self._embedded = walk(body)
        return outline

    def element_of(self, part: Box | Embedded) -> Element:
        """Return the element that a part of the outline stands for."""
        return Element((self._boxes if isinstance(part, Box) else self._embedded)[part.number])

    def box_around(self, element: Element, levels: int) -> int:
        """Return the innermost box that is or holds an element, or the root if none is so near."""
        if not self._numbers:
            self._numbers = {self._boxes[at].mem_id: at for at in range(len(self._boxes))}
        node: LexborNode | None = element._node
        for _ in range(levels):
            if node is None:
                break
            if (number := self._numbers.get(node.mem_id)) is not None:
                return number
            node = node.parent
        return 0
