"""Describes blocks in numbers, for the two rounds of the block scorer."""

from typing import final

import numpy as np

from transforms.documents.html.hints import HINT_NAMES, hint
from transforms.documents.html.layout import Layout, Sums
from transforms.documents.html.page import Heading, Stated
from transforms.fields.body.anchors import anchors_of
from transforms.fields.body.context import context_of
from transforms.fields.body.shapes import shapes_of
from transforms.fields.body.standing import Standing
from transforms.fields.body.table import Features, Table
from transforms.fields.body.wording import wording_of

# The first round settles most blocks: menus and teasers on one side, long paragraphs on the other.
_SURELY_NOT_TEXT = 0.12
_SURELY_TEXT = 0.9
_LONG_PARAGRAPH = 220
_BEYOND_DOUBT = 0.95
_SENTENCE = 120
_THREAD = hint("thread")


@final
class Describer:
    """Each round gives a row for each feature and a column for each block."""

    layout: Layout
    headline: Heading | None
    stated: Stated
    _spared: int  # the headline's box

    def __init__(self, layout: Layout, headline: Heading | None, stated: Stated) -> None:
        self.layout, self.headline, self.stated = layout, headline, stated
        self._spared = (headline.box or 0) if headline else 0

    def prose(self) -> list[float]:
        return self.layout.prose(self._spared)

    def hints(self, core: int) -> list[int]:
        """Return each block's hints, less those that it shares with the core or the headline."""
        layout, around = self.layout, self.box_hints(core)
        hints = []
        for block in layout.blocks:
            box = layout.boxes[block.box]
            own = layout.alike[block.box] if box.end - box.start <= 1 else 0
            hints.append(around[block.box] | block.hints | own)
        return hints

    def box_hints(self, core: int) -> list[int]:
        """Return the same for each box."""
        return self.layout.inherited(core, self._spared)

    def in_thread(self) -> list[bool]:
        """Return for each block whether it is among readers' comments."""
        around = self.layout.inherited()
        if around[self._spared] & _THREAD:
            return [hints & _THREAD != 0 for hints in self.hints(0)]
        return [around[block.box] & _THREAD != 0 for block in self.layout.blocks]

    def first_round(self) -> Features:
        """Describe every block, against a first guess at where the prose is."""
        layout, weight, styles = self.layout, self.prose(), self._styles()
        core, sizes = layout.core(weight), Sums(layout.size)
        start = self.headline.end if self.headline else 0
        kinds: int = len(HINT_NAMES)
        hinted = Table(kinds, len(weight))
        for hints in self.hints(core):
            hinted.add_bits(hints, kinds)
        rows = (
            shapes_of(layout, sizes),
            Standing(layout, weight, core, sizes).features(styles, self.headline),
            anchors_of(layout, styles, weight, start, self.stated.description),
            hinted.features(),
        )
        return np.concatenate(rows)

    def second_round(self, first: Features, chances: list[float]) -> tuple[list[int], Features]:
        """Return the blocks still in question, and add their neighbours' chances and wording."""
        layout, kept = self.layout, []
        for index in range(len(chances)):
            chance, size = chances[index], layout.size[index]
            is_sure = chance > _SURELY_TEXT and size > _LONG_PARAGRAPH
            is_sure = is_sure or (chance > _BEYOND_DOUBT and size > _SENTENCE)
            if chance >= _SURELY_NOT_TEXT and not is_sure:
                kept.append(index)
        title = self.headline.text if self.headline else ""
        wording = wording_of(layout, kept, self.stated, title)
        rows = (first.T.take(kept, axis=0).T, context_of(layout, chances, kept), wording)
        return kept, np.concatenate(rows)

    def _styles(self) -> list[int]:
        """Blocks that are marked up alike, equally deep in the page, share a number."""
        boxes, styles = self.layout.boxes, []
        numbers: dict[object, int] = {}
        for block in self.layout.blocks:
            box = boxes[block.box]
            style = (box.tag, box.depth, box.classes, boxes[box.parent].classes)
            styles.append(numbers.setdefault(style, len(numbers)))
        return styles
