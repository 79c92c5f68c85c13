"""Reads the stretch of a page around its headline, or after its text, as short lines."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from transforms.page.byline_marks import is_marked

_INLINE = frozenset(
    {"a", "span", "b", "strong", "i", "em", "u", "small", "font", "time", "abbr", "cite", "mark"}
    | {"sup", "sub", "bdi", "img", "meta", "link", "wbr", "label", "-comment", "-text"}
)
_UNREAD = frozenset(
    {"svg", "noscript", "template", "select", "iframe", "video", "picture", "nav", "figcaption"}
    | {"blockquote"}
)
_MAX_TEXT_CHARS = 1000  # of one text node: enough to see that it is no byline
_MAX_STEPS_BACK = 16


class Line(NamedTuple):
    text: str
    node: LexborNode  # the line's first text

    @property
    def link(self) -> LexborNode | None:
        """The link that the line starts in."""
        parent = self.node.parent
        if parent is not None and parent.tag != "a":
            parent = parent.parent
        return parent if parent is not None and parent.tag == "a" else None


class Stretch(NamedTuple):
    lines: list[Line]
    marked: list[LexborNode]  # the elements whose attributes speak of an author
    is_whole: bool = True  # whether it ended before a limit cut it short


def _joined(pieces: list[str]) -> str:
    """Join the texts of inline elements, with a comma where only styling set two items apart."""
    text = pieces[0]
    for before, piece in pairwise(pieces):
        is_item = before[-1].isalnum() and piece[0].isalnum() and not piece[0].islower()
        is_phrase = " " in before or " " in piece
        is_open = before.rpartition(" ")[2].islower() or len(before) <= len("Von")
        text += f", {piece}" if is_item and is_phrase and not is_open else f" {piece}"
    return text


def _steps(start: LexborNode, last: int | None) -> Iterator[tuple[LexborNode, str, bool]]:
    """Yield nodes in reading order, with their tags and whether a line ends before them."""
    node: LexborNode | None = start
    has_left = False
    while node is not None:
        tag = node.tag or ""
        yield node, tag, has_left or tag not in _INLINE
        has_left = False
        following = None if tag in _UNREAD else node.first_child
        while following is None and node is not None:
            if last is not None and node.mem_id == last:
                return
            following = node.next
            if following is None and (node := node.parent) is not None:
                has_left = has_left or node.tag not in _INLINE
        node = following


def read_from(
    start: LexborNode,
    nodes: int,
    chars: int,
    *,
    within: LexborNode | None = None,
    until: LexborNode | None = None,
) -> Stretch:
    """Read on from a node, for so many nodes and characters at most."""
    lines: list[Line] = []
    marked = []
    pieces: list[str] = []
    first = start
    for node, tag, is_new_line in _steps(start, within.mem_id if within is not None else None):
        if pieces and is_new_line:
            lines.append(Line(_joined(pieces), first))
            pieces = []
        nodes -= 1
        if nodes < 0 or chars < 0 or (until is not None and node.mem_id == until.mem_id):
            break
        if tag != "-text":
            if within is None and tag != "-comment" and is_marked(node):
                marked.append(node)
        elif (raw := node.text_content) and not raw.isspace():
            first = first if pieces else node
            pieces.append(" ".join(raw.lstrip()[:_MAX_TEXT_CHARS].split()))
            chars -= len(pieces[-1])
    if pieces:
        lines.append(Line(_joined(pieces), first))
    return Stretch(lines, marked, nodes >= 0 and chars >= 0)


def earlier(node: LexborNode, elements: int) -> LexborNode:
    """Return where to start reading so as to take in a few elements above a node."""
    start = node
    for _ in range(_MAX_STEPS_BACK):
        before = node.prev
        if before is None:
            parent = node.parent
            if parent is None or parent.tag in ("body", "article", "main"):
                break
            node = parent
            continue
        node = start = before
        elements -= before.is_element_node
        if not elements:
            break
    return start
