"""Gives a byline's text as lines, with a comma where only styling set two items apart."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from side_inputs.languages.word_lists import word_set
from transforms.documents.html.outline import LINE_BREAK, Block
from transforms.documents.html.tree import COMMENT, TEXT, Element

_INLINE = frozenset(
    {"a", "span", "b", "strong", "i", "em", "u", "small", "font", "time", "abbr", "cite", "mark"}
    | {"sup", "sub", "bdi", "img", "meta", "link", "wbr", "label", COMMENT, TEXT}
)
_UNREAD = frozenset(
    {"svg", "noscript", "template", "select", "iframe", "video", "picture", "nav", "figcaption"}
    | {"blockquote"}
)
# An author's box with a biography fits in these.
_MAX_NODES = 120
_MAX_CHARS = 600


class Line(NamedTuple):
    text: str
    node: Element  # the line's first text


def _joined(pieces: list[str]) -> str:
    text = pieces[0]
    for at, (before, piece) in enumerate(pairwise(pieces), 2):
        if (
            at < len(pieces)
            and len(piece) == 2
            and piece.lower() in word_set("bylines", "prepositions")
        ):
            text += f" {piece.lower()}"  # a template's label between two links, as in "In"
            continue
        is_item = before[-1].isalnum() and piece[0].isalnum() and not piece[0].islower()
        is_phrase = " " in before or " " in piece
        is_open = before.rpartition(" ")[2].islower() or len(before) <= len("Von")
        text += f", {piece}" if is_item and is_phrase and not is_open else f" {piece}"
    return text


def lines_of_block(block: Block, max_chars: int) -> list[str]:
    """Return the short lines of a block of the outline."""
    parts = block.parts
    if len(parts) == 1 or (len(block.text) > max_chars and LINE_BREAK not in parts):
        return [block.text] if len(block.text) <= max_chars else []
    lines: list[list[str]] = [[]]
    for part in parts[-_MAX_NODES:]:
        if part == LINE_BREAK:
            lines.append([])
        elif piece := " ".join(part.split()):
            lines[-1].append(piece)
    return [_joined(pieces) for pieces in lines if 0 < sum(map(len, pieces)) <= max_chars]


def _steps(element: Element) -> Iterator[tuple[Element, str, bool]]:
    """Yield an element's nodes in order, with their tags and whether a line ends before them."""
    node: Element | None = element
    has_left = False
    while node is not None:
        tag = node.tag
        yield node, tag, has_left or tag not in _INLINE
        has_left = False
        following = None if tag in _UNREAD else node.first_child
        while following is None and node is not None:
            if node.key == element.key:
                return
            following = node.next
            if following is None and (node := node.parent) is not None:
                has_left = has_left or node.tag not in _INLINE
        node = following


def lines_in(element: Element) -> list[Line]:
    """Return the first lines of an element's text."""
    lines: list[Line] = []
    pieces: list[str] = []
    first, chars = element, 0
    for count, (node, tag, is_new_line) in enumerate(_steps(element)):
        if pieces and is_new_line:
            lines.append(Line(_joined(pieces), first))
            pieces = []
        if count > _MAX_NODES or chars > _MAX_CHARS:
            break
        if tag == TEXT and (raw := node.text()) and not raw.isspace():
            first = first if pieces else node
            pieces.append(" ".join(raw.lstrip()[:_MAX_CHARS].split()))
            chars += len(pieces[-1])
    return [*lines, Line(_joined(pieces), first)] if pieces else lines
