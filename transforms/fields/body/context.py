"""Describes a block by what the first round made of the blocks around it."""

import re

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout, Sums
from transforms.fields.body.furniture import is_pointer, opens_comments
from transforms.fields.body.table import Features, Table

_FEATURES = 13
_HEADING = hint("heading")
# Readers' comments and lists of news print a time with each entry.
_STAMP = re.compile(r"\d(?::\d\d|[./-]\d\d?[./-]\d)")
_LONGEST_STAMP = 90
# What a short line may be.
_PLAIN = 0
_ABOVE_COMMENTS = 1
_POINTER = 2
_SUBHEADING = 3
_TIME_STAMP = 4


def context_of(layout: Layout, chances: list[float], kept: list[int]) -> Features:
    """Return a row for each feature, and a column for each of the ``kept`` blocks.

    They are its neighbours' chances, the heading or label above it, and the time stamps near it.
    """
    count = len(chances)
    kinds: list[int] = [_PLAIN] * count
    stamps: list[float] = [0.0] * count
    above: list[int] = [-1] * count  # the nearest label
    label: int = -1
    index: int
    for index in range(max(kept[0] - 3, 0), min(kept[-1] + 3, count)) if kept else ():
        above[index] = label
        kinds[index] = _kind_of(layout, index) if chances[index] < 0.9 else _PLAIN
        if kinds[index] == _TIME_STAMP:
            stamps[index] = 1.0
        elif kinds[index] != _PLAIN:
            label = index
    held, table = Sums(stamps), Table(_FEATURES, len(kept))
    for index in kept:
        for near in range(index - 2, index + 3):
            table.add(_at(chances, near))
        label, group = above[index], layout.group[index]
        kind = kinds[label] if label >= 0 else _PLAIN
        is_inside = label >= layout.boxes[layout.larger[group]].start
        table.add(kind == _ABOVE_COMMENTS)
        table.add(kind == _POINTER and is_inside)
        table.add(1 - chances[label] if kind == _SUBHEADING and is_inside else 0.0)
        table.add(_at(stamps, index - 2) + _at(stamps, index - 1))
        table.add(_at(stamps, index + 1) + _at(stamps, index + 2))
        for _ in range(3):
            box = layout.boxes[group]
            table.add(min(held.within(box) / (box.end - box.start) * 4, 1.0))
            group = layout.larger[group]
    return table.features()


def _kind_of(layout: Layout, index: int) -> int:
    block = layout.blocks[index]
    if layout.size[index] > _LONGEST_STAMP or block.linked > 0.5:
        return _PLAIN
    if opens_comments(block.text):
        return _ABOVE_COMMENTS
    if _STAMP.search(block.text):
        return _TIME_STAMP
    if is_pointer(block.text):
        return _POINTER
    return _SUBHEADING if layout.boxes[block.box].hints & _HEADING else _PLAIN


def _at(values: list[float], index: int) -> float:
    return values[index] if 0 <= index < len(values) else 0.0
