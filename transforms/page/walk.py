"""Walks a page's tree, once, into its outline."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

from selectolax.lexbor import LexborNode

from transforms.page.hints import TAG_HINTS, hint, hints_of
from transforms.page.outline import LINE_BREAK, Block, Box, Embedded, Outline

_BOXES = (
    "address article aside blockquote caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main ol p pre "
    "section summary table tbody td tfoot th thead tr"
)
_INLINE = (
    "abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr picture "
    "q ruby s samp small span strike strong sub sup time tt u var wbr"
)
_EMBEDDED = "amp-img amp-video amp-youtube audio embed iframe img lite-youtube object video"
_UNREAD = (
    "-comment annotation canvas datalist input link map meta noembed noframes option rp rt script "
    "select source style svg template textarea title"
)
_MENU = hint("menu")
_ASIDE_FROM_SENTENCE = hint("hidden", "caption")
_MOST_OF_A_BLOCK = 0.7
_LOOKS_LIKE_TEXT = "h1, article, main, p + p"
# A menu that was never closed swallows the page. Real ones lie within a few others at most.
_MAX_MENUS_SEARCHED = 200

_Closing = tuple[LexborNode, Callable[[Any], None], Any]


def outline_of(body: LexborNode) -> Outline:
    """Return the outline of a page's body, less its menus, controls and drawings."""
    return _Walk(body).run()


class _Walk:
    """Each opener returns the node to visit next: it pushes a closing if that is a child."""

    def __init__(self, body: LexborNode) -> None:
        self.outline = Outline([Box(body, "body", 0, 0, None, 0, 0)])
        self.boxes = self.outline.boxes
        self.blocks = self.outline.blocks
        self.closings: list[_Closing] = []
        self.box = 0
        self.parts: list[str] = []
        self.links: list[tuple[int, int, str]] = []
        self.marked: list[tuple[int, int, int]] = []
        self.href: str | None = None
        self.link_start = 0
        self.menus_searched = 0

    def run(self) -> Outline:
        closings, opener_of, unknown = self.closings, _OPENERS.get, _Walk.open_unknown
        node = self.boxes[0].node.first_child
        while node is not None or closings:
            if node is None:
                node, close, state = closings.pop()
                close(state)
                node = node.next
            elif (text := node.text_content) is None:
                tag = node.tag or ""
                node = opener_of(tag, unknown)(self, node, tag)
            else:
                if self.parts or not text.isspace():
                    self.parts.append(text)
                node = node.next
        self.close_box(self.boxes[0])
        return self.outline

    def end_block(self) -> None:
        parts, links = self.parts, self.links
        hints = self.inline_hints() if self.marked else 0
        if text := " ".join("".join(parts).split()):
            if self.href is not None:
                links.append((self.link_start, len(parts), self.href))
            linked = 0.0
            for start, end, _ in links:
                whole = end - start == len(parts)
                linked += 1.0 if whole else len("".join(parts[start:end]).strip()) / len(text)
            self.blocks.append(Block(text, self.box, parts, links, min(linked, 1.0), hints))
        self.parts, self.links, self.link_start = [], [], 0

    def inline_hints(self) -> int:
        """Return the hints that hold for the whole block, and blank what is no part of it."""
        parts, marked, self.marked = self.parts, self.marked, []
        before = [0, *accumulate(map(len, map(str.strip, parts)))]
        hints = 0
        for start, end, marks in marked:
            if before[end] - before[start] >= before[-1] * _MOST_OF_A_BLOCK:
                hints |= marks
            elif marks & _ASIDE_FROM_SENTENCE:
                parts[start:end] = [""] * (end - start)
        return hints

    def skip(self, node: LexborNode, tag: str) -> LexborNode | None:
        return node.next

    def open_box(self, node: LexborNode, tag: str) -> LexborNode | None:
        if self.parts:
            self.end_block()
        child = node.first_child
        if child is None:
            return node.next
        attributes = node.attributes
        hints = (
            TAG_HINTS.get(tag, 0) | hints_of(attributes) if attributes else TAG_HINTS.get(tag, 0)
        )
        if hints & _MENU and tag in {"nav", "ul", "li"} and self.is_only_menu(node):
            return node.next
        classes = attributes.get("class")
        box = Box(node, tag, self.box, len(self.closings), classes, hints, len(self.blocks))
        self.box = len(self.boxes)
        self.boxes.append(box)
        self.closings.append((node, self.close_box, box))
        return child

    def is_only_menu(self, node: LexborNode) -> bool:
        if self.menus_searched < _MAX_MENUS_SEARCHED and node.css_first(_LOOKS_LIKE_TEXT):
            self.menus_searched += 1
            return False
        return True

    def close_box(self, box: Box) -> None:
        if self.parts:
            self.end_block()
        box.end = len(self.blocks)
        self.box = box.parent

    def open_inline(self, node: LexborNode, tag: str) -> LexborNode | None:
        child = node.first_child
        if child is None:
            return node.next
        hints = TAG_HINTS.get(tag, 0) | hints_of(node.attributes)
        self.closings.append((node, self.close_inline, (self.parts, len(self.parts), hints)))
        return child

    def close_inline(self, opened: tuple[list[str], int, int]) -> None:
        parts, start, hints = opened
        if hints and parts is self.parts and len(parts) > start:
            self.marked.append((start, len(parts), hints))

    def open_unknown(self, node: LexborNode, tag: str) -> LexborNode | None:
        """A custom element is a box, unless it stands in a sentence."""
        return self.open_inline(node, tag) if self.parts else self.open_box(node, tag)

    def open_button(self, node: LexborNode, tag: str) -> LexborNode | None:
        """A button's label is not text, but a word in a sentence or a picture may be a button."""
        if self.parts and self.parts[-1].endswith(" ") and not self.parts[-1].isspace():
            return self.open_inline(node, tag)
        if (image := node.css_first("img")) is not None:
            self.open_embedded(image, "img")
        return node.next

    def open_link(self, node: LexborNode, tag: str) -> LexborNode | None:
        href = node.attrs.get("href")
        if href is None or self.href is not None:
            return self.open_inline(node, tag)
        self.href, self.link_start = href, len(self.parts)
        self.closings.append((node, self.close_link, href))
        return node.first_child

    def close_link(self, href: str) -> None:
        if len(self.parts) > self.link_start:
            self.links.append((self.link_start, len(self.parts), href))
        self.href = None

    def open_break(self, node: LexborNode, tag: str) -> LexborNode | None:
        parts = self.parts
        if parts:
            last = parts[-2] if len(parts) > 1 and parts[-1].isspace() else parts[-1]
            if last == LINE_BREAK and self.boxes[self.box].tag != "pre":
                self.end_block()
            else:
                parts.append(LINE_BREAK)
        return node.next

    def open_embedded(self, node: LexborNode, tag: str) -> LexborNode | None:
        self.outline.embedded.append(Embedded(node, tag, self.box, len(self.blocks), self.href))
        return node.next


_OPENERS: dict[str, Callable[[_Walk, LexborNode, str], LexborNode | None]] = {
    **dict.fromkeys([*_BOXES.split(), "nav", "ul"], _Walk.open_box),
    **dict.fromkeys(_INLINE.split(), _Walk.open_inline),
    **dict.fromkeys(_EMBEDDED.split(), _Walk.open_embedded),
    **dict.fromkeys(_UNREAD.split(), _Walk.skip),
    "a": _Walk.open_link,
    "br": _Walk.open_break,
    "button": _Walk.open_button,
}
