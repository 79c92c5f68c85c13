"""Describes a block by its likeness to where the story is known to start, and to its own kind.

A brief above a long list of teasers holds little of the page's prose, so weight alone misleads.
"""

from math import log, log1p

from transforms.documents.html.layout import Layout
from transforms.fields.body.table import Features, Table

_FEATURES = 13
_SAME_OPENING_CHARS = 30
# The prose under the headline counts for half at this many blocks from it.
_NEAR_BLOCKS = 12


def anchors_of(
    layout: Layout, styles: list[int], prose: list[float], under_headline: int, description: str
) -> Features:
    """``under_headline`` is a block's index, or 0 if unknown."""
    blocks, count = layout.blocks, len(prose)
    nearest = _nearest_prose(prose, under_headline)
    described = _described(layout, prose, description[:_SAME_OPENING_CHARS])
    # Every teaser follows its linked title, and every comment its writer's short name.
    members: list[int] = [0] * count
    after_link: list[float] = [0.0] * count
    before_link: list[float] = [0.0] * count
    in_a_row: list[int] = [0] * count
    for index in range(count):
        members[styles[index]] += 1
        if index:
            after_link[styles[index]] += blocks[index - 1].linked
            before_link[styles[index - 1]] += blocks[index].linked
            in_a_row[styles[index]] += styles[index] == styles[index - 1]
    table, links_passed = Table(_FEATURES, count), 0
    for index in range(count):
        _add_likeness(table, layout, styles, index, nearest)
        if index >= under_headline:
            links_passed += blocks[index].linked > 0.5
            table.add(log1p(index - under_headline) / 4)
            table.add(log1p(links_passed) / 3)
        else:
            table.skip(2)
        _add_likeness(table, layout, styles, index, described)
        table.add(0 <= described <= index)
        style = styles[index]
        table.add(after_link[style] / (members[style] + 1))
        table.add(before_link[style] / (members[style] + 1))
        table.add(in_a_row[style] / (members[style] + 1))
        table.add(log(members[style]) / 3)
    return table.features()


def _nearest_prose(prose: list[float], start: int) -> int:
    """Return the block with the most prose for its distance from the headline, or -1."""
    nearest: int = -1
    most = 0.0
    for index in range(start, len(prose)):
        distance = (index - start) / _NEAR_BLOCKS
        if (near := prose[index] / (1 + distance * distance)) > most:
            nearest, most = index, near
    return nearest


def _described(layout: Layout, prose: list[float], opening: str) -> int:
    """Return the last block of prose that opens as the description does, or -1."""
    if len(opening) == _SAME_OPENING_CHARS:
        for index in reversed(range(len(prose))):
            if prose[index] > 1 and layout.blocks[index].text.startswith(opening):
                return index
    return -1


def _add_likeness(table: Table, layout: Layout, styles: list[int], index: int, anchor: int) -> None:
    if anchor < 0:
        table.skip(3)
        return
    table.add(styles[index] == styles[anchor])
    box = layout.boxes[layout.group[anchor]]
    table.add(box.start <= index < box.end)
    box = layout.boxes[layout.larger[box.number]]
    table.add(box.start <= index < box.end)
