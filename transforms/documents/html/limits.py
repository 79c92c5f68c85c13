"""Refuses, before parsing, what is no page or would take the parser quadratic time."""

import re

import numpy as np

from transforms.record import BadRecordError

# The parser searches its stack of open elements at most tags. Browsers stop nesting at 512.
MAX_DEPTH = 2000
# A hundred times a usual page. Beyond it, the tree and the outline outgrow a worker's memory.
MAX_ELEMENTS = 120_000
# The parser reopens each unclosed <font> or <b> in every later paragraph.
_MAX_REOPENED = 1_000_000
# The parser compares each attribute of a tag with all before it.
MAX_ATTRIBUTES = 2000
# And so many comparisons, in all tags together, take it about a second.
_MAX_COMPARED = 300_000_000
# With fewer tags than this, even the worst nesting parses in a fraction of a second.
_HARMLESS_TAGS = 16_000
_HARMLESS_TAG_BYTES = 16384
_HARMLESS_PAGE_BYTES = 2**21
# The control bytes that the MIME Sniffing Standard takes as binary, and how far it looks.
_BINARY_BYTES = bytes([*range(9), 11, *range(14, 27), *range(28, 32)])
_SNIFFED_BYTES = 1445
_MAX_BINARY_SHARE = 0.03

# What the byte after a "<" does to the depth. Comments and scripts' comparisons do nothing.
_STEPS = np.array([bytes([byte]).isalpha() - (byte == ord("/")) for byte in range(256)])

_TAG = re.compile(
    rb"<(?:!--(?:[^-]++|-(?!->))*+|(script|style|textarea)\b(?:[^<]++|<(?!/\1))*+"
    rb"|(/?)([a-z][^\s/<>]*+)([^<>]*+))",
    re.IGNORECASE,
)
_QUOTED = re.compile(rb""""[^"]*+"?|'[^']*+'?""")
# These have no content, or are closed by the next of their kind, so they do not pile up.
_FLAT = frozenset(
    b"a area base body br col colgroup dd dt embed head hr html img input li link meta option p "
    b"param source tbody td tfoot th thead tr track wbr".split()
)
_FORMATTING = frozenset(b"b big code em font i s small strike strong tt u".split())
_DRAWN = frozenset(b"circle ellipse g line path polygon polyline rect stop use".split())


def check_page(html: bytes) -> None:
    """Raise BadRecordError if UTF-8 bytes are binary, or beyond one of the limits."""
    start = html[:_SNIFFED_BYTES]
    if len(start) - len(start.translate(None, _BINARY_BYTES)) > len(start) * _MAX_BINARY_SHARE:
        raise BadRecordError("not an HTML page: the content is binary")
    _check_long_tags(html)
    if len(html) > _HARMLESS_PAGE_BYTES:
        _check_nesting(html)
        _check_all_attributes(html)
        return
    content = np.frombuffer(html, np.uint8)
    opens = (content[:-1] == ord("<")).nonzero()[0]
    if len(opens) <= MAX_DEPTH:
        return
    if len(opens) > _HARMLESS_TAGS:
        _check_nesting(html)
        return
    # Counting every opening tag as a level down gives a depth that errs on the deep side.
    if _STEPS.take(content[1:].take(opens)).cumsum().max() > MAX_DEPTH:
        _check_nesting(html)


def _check_long_tags(html: bytes) -> None:
    position = 0
    while position + _HARMLESS_TAG_BYTES < len(html):
        end = html.find(b">", position)
        end = len(html) if end < 0 else end
        if end - position > _HARMLESS_TAG_BYTES:
            before = html[html.rfind(b">", 0, position) + 1 : position + 2]
            opened = position + 2 - len(before) + before.find(b"<")
            in_tag = b"<" in before and html[opened + 1 : opened + 2].isalpha()
            if in_tag and not _in_script(html, opened):
                bare = _QUOTED.sub(b" ", html[opened:end])
                if len(bare.split(None, MAX_ATTRIBUTES)) > MAX_ATTRIBUTES:
                    raise BadRecordError(f"a tag has over {MAX_ATTRIBUTES:,} attributes")
        position = end + _HARMLESS_TAG_BYTES


def _check_all_attributes(html: bytes) -> None:
    compared = 0
    for match in _TAG.finditer(html):
        compared += len(_QUOTED.sub(b" ", match[4] or b"").split()) ** 2 // 2
        if compared > _MAX_COMPARED:
            raise BadRecordError("the page has too many tags with hundreds of attributes")


def _in_script(html: bytes, position: int) -> bool:
    return html.rfind(b"<script", 0, position) > html.rfind(b"</script", 0, position)


def _check_nesting(html: bytes) -> None:
    """Follow the tags roughly as the parser would, at a constant cost for each."""
    stack: list[tuple[bytes, bytes]] = []
    opened: dict[bytes, int] = {}
    unclosed: set[tuple[bytes, bytes]] = set()
    elements = reopened = 0
    for tags, match in enumerate(_TAG.finditer(html)):
        elements += not match[2]
        # A closing tag that closes nothing, such as </p> or </br>, can make an element too.
        if elements > MAX_ELEMENTS or tags > 2 * MAX_ELEMENTS:
            raise BadRecordError(f"the page has over {MAX_ELEMENTS:,} elements")
        name = (match[3] or b"script").lower()
        if match[2]:
            while opened.get(name):
                last = stack.pop()
                opened[last[0]] -= 1
                if last[0] == name:
                    unclosed.discard(last)
                    break
            if name in {b"td", b"table"}:
                unclosed.clear()
            continue
        reopened += len(unclosed)
        if match[3] and name not in _FLAT and not (name in _DRAWN and match[4].endswith(b"/")):
            stack.append((name, match[4]))
            opened[name] = opened.get(name, 0) + 1
            if name in _FORMATTING:
                unclosed.add(stack[-1])
        if len(stack) > MAX_DEPTH or reopened > _MAX_REOPENED:
            raise BadRecordError(f"the page nests its tags too deeply (the limit is {MAX_DEPTH:,})")
