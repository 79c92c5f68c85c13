"""Walks a page's tree, once, into its outline."""

import sys
from typing import final

from selectolax.lexbor import LexborNode

from transforms.documents.html.controls import (
    Controls,
    first_text,
    is_permalink,
    next_element,
    text_after,
)
from transforms.documents.html.hints import TAG_HINTS, hint, hints_of
from transforms.documents.html.outline import LINE_BREAK, Attributes, Block, Box, Embedded, Outline
from transforms.documents.html.reading import (
    inline_hints,
    is_initial,
    is_named_after_heading,
    is_numbering,
    linked_share,
    on_one_line,
)

# What the walk does with an element.
_OTHER = 0
_BOX = 1
_INLINE = 2
_EMBEDDED = 3
_UNREAD = 4
_LINK = 5
_BREAK = 6
_BUTTON = 7
_TAGS_OF_A_KIND = {
    _BOX: "address article aside blockquote caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre "
    "section summary table tbody td tfoot th thead tr ul",
    _INLINE: "abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd label mark nobr "
    "picture q rb ruby s samp small span strike strong sub sup time tt u var wbr",
    _EMBEDDED: "amp-img amp-video amp-youtube audio embed iframe img lite-youtube object video",
    _UNREAD: "-comment canvas datalist input link map meta noembed noframes option rp rt rtc "
    "script select source style svg template textarea title",
    _LINK: "a",
    _BREAK: "br",
    _BUTTON: "button",
}
_KINDS = {tag: kind for kind, tags in _TAGS_OF_A_KIND.items() for tag in tags.split()}
# The parser numbers the standard tags below this, the same in every page.
_STANDARD_TAGS = 256
_HIDDEN = hint("hidden")
_MENU = hint("menu")
_DIALOG = hint("dialog")
_PAID = hint("paywall")
_LINE_NUMBER = hint("line_number")
_INITIAL = hint("initial")
_LOOKED_AT_AGAIN = _HIDDEN | _LINE_NUMBER
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_TITLES = _HEADINGS | {"dt", "summary"}
_SECTIONS = _HEADINGS | {"section", "div"}
# A drop cap, with a quotation mark before it and an apostrophe after it.
_LONGEST_INITIAL = 3
# Hidden words are most often a label for screen readers. The folded end of a paragraph is longer.
_LONGEST_LABEL = 40
_LOOKS_LIKE_TEXT = "h1, article, main, p + p"
# A menu that was never closed swallows the page. Real ones lie within a few others at most.
_MAX_MENUS_SEARCHED = 200


@final
class _Tag:
    name: str
    kind: int
    hints: int

    def __init__(self, name: str) -> None:
        self.name, self.kind = sys.intern(name), _KINDS.get(name, _OTHER)
        self.hints = TAG_HINTS.get(name, 0)


_KNOWN_TAGS: list[_Tag | None] = [None] * _STANDARD_TAGS


def _tag_of(node: LexborNode) -> _Tag:
    number: int = node.tag_id
    if not 0 <= number < _STANDARD_TAGS:
        return _Tag(node.tag or "")
    tag = _KNOWN_TAGS[number]
    if tag is None:
        tag = _KNOWN_TAGS[number] = _Tag(node.tag or "")
    return tag


def _has_elements(node: LexborNode) -> bool:
    """A selector is parsed at each use, so it pays to see first if it has anything to search."""
    child = node.first_child
    return child is not None and (child.next is not None or child.text_content is None)


@final
class _Open:
    """An element whose end is still to come. An inline one began at ``parts[start]``."""

    node: LexborNode
    tag: _Tag
    kind: int
    parts: list[str]
    start: int

    def __init__(self, node: LexborNode, tag: _Tag, kind: int, parts: list[str]) -> None:
        self.node, self.tag, self.kind, self.parts, self.start = node, tag, kind, parts, len(parts)


def walk(body: LexborNode) -> tuple[Outline, list[LexborNode], list[LexborNode]]:
    """Return the outline of a page's body, and the nodes of its boxes and its embedded things."""
    done = _Walk(body)
    done.run()
    return done.outline, done.nodes, done.embedded_nodes


@final
class _Walk:
    """An opener returns the node to visit next. If that is a child, it has pushed what to close."""

    outline: Outline
    boxes: list[Box]
    blocks: list[Block]
    embedded: list[Embedded]
    nodes: list[LexborNode]
    embedded_nodes: list[LexborNode]
    opened: list[_Open]
    box: Box
    parts: list[str]
    links: list[tuple[int, int, str]]
    marked: list[tuple[int, int, int]]
    href: str | None
    link_start: int
    menus_searched: int
    controls: Controls
    may_be_initial: bool  # said of the last block
    initial: str  # a drop cap that waits for its paragraph

    def __init__(self, body: LexborNode) -> None:
        self.outline = outline = Outline()
        self.boxes, self.blocks, self.embedded = outline.boxes, outline.blocks, outline.embedded
        self.box = Box(0, "body", 0, 0, 0)
        self.boxes.append(self.box)
        self.nodes, self.embedded_nodes, self.opened = [body], [], []
        self.parts, self.links, self.marked = [], [], []
        self.href, self.link_start, self.menus_searched = None, 0, 0
        self.controls = Controls()
        self.may_be_initial, self.initial = False, ""

    def run(self) -> None:
        node = self.nodes[0].first_child
        text: str | None
        while node is not None or self.opened:
            if node is None:
                last: _Open = self.opened.pop()
                node = self.close_box(last) if last.kind == _BOX else self.close_inline(last)
            elif (text := node.text_content) is not None:
                if self.parts or not text.isspace():
                    self.parts.append(text)
                node = node.next
            else:
                node = self.open(node, _tag_of(node))
        self.end_block()
        self.boxes[0].end = len(self.blocks)

    def open(self, node: LexborNode, tag: _Tag) -> LexborNode | None:
        kind = tag.kind
        if kind == _OTHER:  # a custom element is inline in a sentence
            kind = _INLINE if self.parts or self.box.tag == "p" else _BOX
        if kind == _BOX:
            return self.open_box(node, tag)
        if kind == _INLINE:
            return self.open_inline(node, tag)
        if kind == _LINK:
            return self.open_link(node, tag)
        if kind == _BUTTON:
            return self.open_button(node, tag)
        if kind == _EMBEDDED:
            self.add_embedded(node, tag.name)
        elif kind == _BREAK:
            self.add_break()
        return node.next

    def open_box(self, node: LexborNode, tag: _Tag) -> LexborNode | None:
        if self.parts:
            if self.opened and self.opened[-1].kind != _BOX and self.is_tip(node):
                return node.next
            self.end_block()
        child = node.first_child
        if child is None or (tag.name in ("nav", "ul") and self.is_menu(node, tag.name)):
            return node.next
        box = Box(len(self.boxes), tag.name, self.box.number, len(self.opened), len(self.blocks))
        self.box = box
        self.nodes.append(node)
        self.boxes.append(box)
        self.opened.append(_Open(node, tag, _BOX, self.parts))
        return child

    def is_menu(self, node: LexborNode, tag: str) -> bool:
        if tag != "nav" and not hints_of(node.attributes) & _MENU:
            return False
        if self.menus_searched < _MAX_MENUS_SEARCHED and node.css_first(_LOOKS_LIKE_TEXT):
            self.menus_searched += 1
            return False
        return True

    def is_tip(self, node: LexborNode) -> bool:
        """A hidden box inside a word's own element explains the word, and ends no sentence."""
        return hints_of(node.attributes) & (_HIDDEN | _DIALOG) == _HIDDEN | _DIALOG

    def close_box(self, opened: _Open) -> LexborNode | None:
        if self.parts:
            self.end_block()
        node, box = opened.node, self.box
        if self.may_be_initial:
            self.lift_initial(box, node)
        box.end = len(self.blocks)
        if box.end == box.start and not (self.embedded and self.embedded[-1].box >= box.number):
            self.boxes.pop()
            self.nodes.pop()
        else:
            box.hints = opened.tag.hints
            self.read_attributes(box, node, node.attributes)
        self.box = self.boxes[box.parent]
        return node.next

    def read_attributes(self, box: Box, node: LexborNode, attributes: Attributes) -> None:
        if not attributes:
            return
        box.classes = attributes.get("class")
        if box.tag == "ol" and "start" in attributes:
            self.outline.list_starts[box.number] = attributes["start"] or ""
        box.hints |= hints_of(attributes)
        # Paid text is hidden so from screen readers, until a script has checked the reader.
        if attributes.get("aria-hidden") == "true" and not (box.hints & _PAID and box.tag == "p"):
            box.hints |= _HIDDEN
        is_doubtful = box.hints & _LOOKED_AT_AGAIN != 0 or "id" in attributes
        if is_doubtful and box.hints and box.end > box.start:
            box.hints = self.second_look(box, node, attributes)

    def second_look(self, box: Box, node: LexborNode, attributes: Attributes) -> int:
        hints, first = box.hints, self.blocks[box.start]
        if hints & _HIDDEN:
            return self.controls.unfolded(hints, node, attributes)
        if hints & _LINE_NUMBER and is_numbering(first.text):
            is_gutter = is_numbering(self.blocks[-1].text)
            return hints | _HIDDEN if is_gutter else hints
        name = attributes.get("id")
        if (
            name
            and box.tag in _SECTIONS
            and self.boxes[first.box].tag in _HEADINGS
            and is_named_after_heading(name, hints, self.blocks, box.start)
        ):
            return TAG_HINTS.get(box.tag, 0) | hints_of(attributes | {"id": None})
        return hints

    def lift_initial(self, box: Box, node: LexborNode) -> None:
        """A drop cap in a box of its own starts the text that follows the box."""
        self.may_be_initial, letter = False, self.blocks[-1].text
        if box.tag not in ("div", "p") or len(self.blocks) - box.start != 1:
            return
        is_floated = "float" in f"{node.attrs.get('style')} {node.attrs.get('class')}"
        after = next_element(node) if is_floated else None
        rest = text_after(node) or (first_text(after) if after is not None else "")
        is_named = (self.blocks[-1].hints | hints_of(node.attributes)) & _INITIAL
        if len(self.boxes) == box.number + 1 and (is_named or rest[:1].islower()):
            self.blocks.pop()
            self.initial = letter

    def end_block(self) -> None:
        parts, links = self.parts, self.links
        hints: int = 0
        if self.marked:
            hints, self.marked = inline_hints(parts, self.marked), []
            if self.box.tag == "pre":  # a highlighter's "comment" is part of the code
                is_gutter = hints & _LINE_NUMBER != 0 and is_numbering("".join(parts))
                hints = _HIDDEN if is_gutter else hints & _HIDDEN
        if self.initial and parts:
            parts[0], self.initial = self.initial + parts[0].lstrip("\n\t").removeprefix("  "), ""
        text = "".join(parts).strip()
        self.may_be_initial = len(text) <= _LONGEST_INITIAL and is_initial(text)
        if self.may_be_initial and hints & _INITIAL:
            self.initial, self.may_be_initial, text = text, False, ""
        if text:
            if self.href is not None:
                links.append((self.link_start, len(parts), self.href))
            block = Block(on_one_line(text), self.box.number, parts, links)
            block.linked, block.hints = linked_share(block), hints
            self.blocks.append(block)
        self.parts, self.links, self.link_start = [], [], 0

    def open_inline(self, node: LexborNode, tag: _Tag) -> LexborNode | None:
        child = node.first_child
        if child is None:
            return node.next
        self.opened.append(_Open(node, tag, _INLINE, self.parts))
        return child

    def close_inline(self, opened: _Open) -> LexborNode | None:
        node, parts = opened.node, self.parts
        if opened.kind == _LINK:
            if len(parts) > self.link_start:
                self.links.append((self.link_start, len(parts), self.href or ""))
            self.href = None
        elif parts is opened.parts and len(parts) > opened.start:
            attributes: Attributes = node.attributes
            hints: int = opened.tag.hints | hints_of(attributes)
            if hints & _HIDDEN and opened.tag.name == "span" and len(parts[-1]) > _LONGEST_LABEL:
                hints = self.controls.unfolded(hints, node, attributes)
            if hints:
                self.marked.append((opened.start, len(parts), hints))
        return node.next

    def open_link(self, node: LexborNode, tag: _Tag) -> LexborNode | None:
        href: str | None = node.attrs.get("href")
        child, parts = node.first_child, self.parts
        if href is None or child is None or self.href is not None:
            return self.open_inline(node, tag)
        if href.startswith("#"):
            self.controls.note(node.attributes)
            if self.box.tag in _HEADINGS and is_permalink(node, bool(parts)):
                return node.next
        text: str | None = child.text_content
        if text and not text.isspace() and child.next is None:
            self.links.append((len(parts), len(parts) + 1, href))
            parts.append(text)
            return node.next
        self.href, self.link_start = href, len(parts)
        self.opened.append(_Open(node, tag, _LINK, parts))
        return child

    def open_button(self, node: LexborNode, tag: _Tag) -> LexborNode | None:
        """A label is not text, but a word in a sentence, a fold's title or a picture may be."""
        if self.controls.is_text(node, self.parts, self.box.tag in _TITLES):
            return self.open_inline(node, tag)
        if _has_elements(node) and (image := node.css_first("img")) is not None:
            self.add_embedded(image, "img")
        return node.next

    def add_break(self) -> None:
        parts = self.parts
        if parts:
            follows_break = LINE_BREAK in parts[-2:] and parts[-1].isspace()
            if follows_break and self.box.tag != "pre":
                self.end_block()
            else:
                parts.append(LINE_BREAK)

    def add_embedded(self, node: LexborNode, tag: str) -> None:
        if not self.parts and tag == "img" and text_after(node)[:1].islower():
            letter = node.attrs.get("alt") or ""
            if is_initial(letter):
                self.initial = letter
                return
        number = len(self.embedded)
        self.embedded.append(Embedded(number, tag, self.box.number, len(self.blocks), self.href))
        self.embedded_nodes.append(node)
