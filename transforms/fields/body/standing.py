"""Describes where a block stands among the prose: in its boxes, by the core, by the headline."""

from math import log1p, sqrt
from typing import final

from transforms.documents.html.layout import Layout, Sums
from transforms.documents.html.outline import Box
from transforms.documents.html.page import Heading
from transforms.fields.body.table import Features, Table

_FEATURES = 26
_OF_THE_HEADLINE = 6


@final
class Standing:
    """``weight`` is each block's prose, and ``core`` the box that most directly holds it."""

    _layout: Layout
    _weight: list[float]
    _core: Box
    _sizes: Sums
    _held: Sums  # of the weight
    _total: float
    # For each block:
    _shared: list[int]  # the smallest box that holds it and the core
    _steps: list[int]  # how far out from the core that is

    def __init__(self, layout: Layout, weight: list[float], core: int, sizes: Sums) -> None:
        self._layout, self._weight, self._sizes = layout, weight, sizes
        self._core, self._held = layout.boxes[core], Sums(weight)
        self._total = self._held.up_to(len(weight))
        self._shared, self._steps = [core] * len(weight), [0] * len(weight)
        inner, steps = self._core, 0
        while inner.number:
            outer, steps = layout.boxes[layout.larger[inner.number]], steps + 1
            self._mark(outer.start, inner.start, outer.number, steps)
            self._mark(inner.end, outer.end, outer.number, steps)
            inner = outer

    def _mark(self, start: int, end: int, shared: int, steps: int) -> None:
        for index in range(start, end):
            self._shared[index], self._steps[index] = shared, steps

    def features(self, styles: list[int], headline: Heading | None) -> Features:
        layout, total, count = self._layout, self._total, len(self._weight)
        styled: list[float] = [0.0] * count
        style_size: list[float] = [0.0] * count
        for index in range(count):
            styled[styles[index]] += self._weight[index]
            style_size[styles[index]] += layout.size[index]
        title: int = -1
        start: int = 0
        end: int = 0
        if headline and headline.box is not None:
            title, start, end = headline.box, headline.start, headline.end
        table = Table(_FEATURES, count)
        for index in range(count):
            self._add_by_core(table, index)
            table.add(self._above(index))
            table.add(min(self._above(index) * 20, 1.0))
            table.add(min((1 - self._held.up_to(index + 1) / total) * 20, 1.0))
            table.add(sqrt(self._weight[index] / total))
            table.add(styled[styles[index]] / total)
            table.add(min(styled[styles[index]] / style_size[styles[index]], 1.0))
            if title < 0:
                table.skip(_OF_THE_HEADLINE)
            else:
                self._add_by_headline(table, index, title, start, end)
            self._add_groups(table, layout.boxes[layout.group[index]])
        return table.features()

    def _add_by_core(self, table: Table, index: int) -> None:
        core = self._core
        table.add(self._share(core))
        table.add(index < core.start)
        table.add(index >= core.end)
        table.add(log1p(max(core.start - index, index + 1 - core.end, 0)) / 3)
        table.add(self._layout.group[index] == core.number)
        table.add(min(self._steps[index], 4) / 2)
        shared = self._layout.boxes[self._shared[index]]
        table.add(self._share(shared))
        table.add(self._density(shared))

    def _add_by_headline(self, table: Table, index: int, title: int, start: int, end: int) -> None:
        layout = self._layout
        table.add(index < start)
        table.add(start <= index < end)
        table.add(1 / (1 + (index - end) / 3) if index >= end else 0.0)
        table.add(self._above(index) - self._above(start) if index >= start else 0.0)
        box = layout.boxes[self._shared[min(start, len(self._shared) - 1)]]
        table.add(box.start <= index < box.end)
        box = layout.boxes[layout.larger[title]]
        table.add(box.start <= index < box.end)

    def _add_groups(self, table: Table, first: Box) -> None:
        second = self._layout.boxes[self._layout.larger[first.number]]
        third = self._layout.boxes[self._layout.larger[second.number]]
        box: Box
        for box in (first, second, third):
            table.add(self._share(box))
        for box in (first, second, third):
            table.add(self._density(box))

    def _above(self, index: int) -> float:
        return self._held.up_to(index) / self._total

    def _share(self, box: Box) -> float:
        return self._held.within(box) / self._total

    def _density(self, box: Box) -> float:
        return min(self._held.within(box) / (self._sizes.within(box) + 1), 1.0)
