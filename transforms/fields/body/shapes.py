"""Describes a block by its length, its links and its ending, and by those of its neighbours."""

from math import log

from transforms.documents.html.layout import Layout, Sums
from transforms.documents.html.outline import Box
from transforms.fields.body.table import Features, Table

_FEATURES = 30
_CLOSERS = "\"'”“’»«)」』"
_SENTENCE = 1
_COLON = 2
_OPEN = 3
_ENDINGS = dict.fromkeys(".!?。！？।؟۔։።", _SENTENCE) | dict.fromkeys(":：", _COLON)
_ENDINGS |= dict.fromkeys("…]»→", _OPEN)
_BLOCKS_BESIDE_A_PICTURE = 4
_AFTER_A_PICTURE = 1
_BESIDE_A_PICTURE = 2
_BESIDE_A_LINKED_PICTURE = 4


def shapes_of(layout: Layout, sizes: Sums) -> Features:
    """Return a row for each feature, and a column for each block."""
    blocks, boxes, count = layout.blocks, layout.boxes, len(layout.blocks)
    endings: list[int] = [_ENDINGS.get(block.text.rstrip(_CLOSERS)[-1:], 0) for block in blocks]
    lengths: list[float] = [log(size) / 3 - 1 for size in layout.size]
    linked = Sums([layout.size[at] * blocks[at].linked for at in range(count)])
    pictures = _pictures(layout)
    table = Table(_FEATURES, count)
    near: int
    for index in range(count):
        for near in (index, index - 1, index + 1):
            if 0 <= near < count:
                table.add(lengths[near])
                table.add(blocks[near].linked)
                table.add(endings[near] == _SENTENCE)
            else:
                table.skip(3)
        block, group = blocks[index], boxes[layout.group[index]]
        table.add(endings[index] == _COLON)
        table.add(endings[index] == _OPEN)
        table.add(block.linked > 0.9)
        table.add(block.linked > 0)
        table.add(layout.size[index] > 80)
        table.add(layout.size[index] < 20)
        table.add(boxes[block.box].end - boxes[block.box].start > 1)
        table.add(index == group.start)
        table.add(index + 1 == group.end)
        table.add_bits(pictures[index], 3)
        _add_groups(table, layout, group, sizes, linked)
    return table.features()


def _add_groups(table: Table, layout: Layout, first: Box, sizes: Sums, linked: Sums) -> None:
    """Describe the three ever larger boxes that hold a block with others."""
    second = layout.boxes[layout.larger[first.number]]
    third = layout.boxes[layout.larger[second.number]]
    box: Box
    for box in (first, second, third):
        table.add(linked.within(box) / (sizes.within(box) + 1))
    for box in (first, second, third):
        table.add(log(box.end - box.start) / 3)
    for box in (first, second, third):
        table.add(log((sizes.within(box) + 1) / (box.end - box.start)) / 3 - 1)


def _pictures(layout: Layout) -> list[int]:
    """Captions follow a picture, in a box that holds little else. Teasers' are links."""
    marks: list[int] = [0] * (len(layout.blocks) + 1)
    for picture in layout.outline.embedded:
        marks[picture.position] |= _AFTER_A_PICTURE
        box = layout.boxes[picture.box]
        if box.start == box.end:
            box = layout.boxes[layout.larger[picture.box]]
        if box.end - box.start <= _BLOCKS_BESIDE_A_PICTURE:
            mark = _BESIDE_A_PICTURE if picture.href is None else _BESIDE_A_LINKED_PICTURE
            for index in range(box.start, box.end):
                marks[index] |= mark
    return marks
