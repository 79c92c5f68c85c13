"""Reads the stretch of a page around its headline, or after its text, as short lines."""

from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_INLINE = frozenset(
    {"a", "span", "b", "strong", "i", "em", "u", "small", "font", "time", "abbr", "cite", "mark"}
    | {"sup", "sub", "bdi", "img", "meta", "link", "wbr", "label", "-comment"}
)
_UNREAD = frozenset(
    {"svg", "noscript", "template", "select", "form", "iframe", "video", "picture", "nav"}
    | {"figcaption", "blockquote"}
)


class Line(NamedTuple):
    text: str
    node: LexborNode  # the line's first text


class Stretch(NamedTuple):
    lines: list[Line]
    distances: dict[int, int]  # for each element's mem_id, how many lines came before it


def _joined(pieces: list[str]) -> str:
    """Join the texts of inline elements, with a comma where only styling set two items apart."""
    text = pieces[0]
    for before, piece in zip(pieces, pieces[1:], strict=False):
        is_item = before[-1].isalnum() and piece[0].isalnum() and not piece[0].islower()
        is_phrase = " " in before or " " in piece
        is_open = before.rpartition(" ")[2].islower() or len(before) <= len("Von")
        text += ", " if is_item and is_phrase and not is_open else " "
        text += piece
    return text


def _steps(start: LexborNode, within: LexborNode | None) -> Iterator[tuple[LexborNode, str, bool]]:
    """Yield nodes in reading order from one on, with their tags and whether a block just ended."""
    node: LexborNode | None = start
    last = within.mem_id if within is not None else None
    has_left = False
    while node is not None:
        tag = node.tag or ""
        yield node, tag, has_left
        has_left = False
        following = None if tag in _UNREAD else node.first_child
        while following is None and node is not None:
            if node.mem_id == last:
                return
            following = node.next
            if following is None and (node := node.parent) is not None:
                has_left = has_left or node.tag not in _INLINE
        node = following


def read_from(
    start: LexborNode, max_nodes: int, max_chars: int, within: LexborNode | None = None
) -> Stretch:
    """Read on from a node until either limit is reached, or ``within`` ends."""
    stretch = Stretch([], {})
    pieces: list[str] = []
    first = start
    for count, (node, tag, has_left) in enumerate(_steps(start, within)):
        if pieces and (has_left or (tag != "-text" and tag not in _INLINE)):
            stretch.lines.append(Line(_joined(pieces), first))
            pieces = []
        if count >= max_nodes or max_chars < 0:
            break
        if tag != "-text":
            stretch.distances[node.mem_id] = len(stretch.lines)
        elif text := " ".join((node.text_content or "")[:1000].split()):
            first = first if pieces else node
            pieces.append(text)
            max_chars -= len(text)
    if pieces:
        stretch.lines.append(Line(_joined(pieces), first))
    return stretch


def earlier(node: LexborNode, elements: int) -> LexborNode:
    """Return where to start reading so as to take in a few elements above a node."""
    start = node
    for _ in range(elements * 8):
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
