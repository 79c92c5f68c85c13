"""An outline's measures: how large its blocks are, and which boxes group them."""

from typing import final

from transforms.documents.html.hints import hint
from transforms.documents.html.outline import Block, Box, Outline

# The length of a label or a date. Only what a block has beyond it counts as prose.
_LABEL_CHARS = 30
# One endless block, such as a licence, must not outweigh an article of many.
_MAX_PROSE_CHARS = 1200.0
_SELDOM_ARTICLE = hint("comments", "consent", "footer", "dialog", "hidden", "aside", "related")
_SELDOM_ARTICLE_WEIGHT = 0.15
# Readers may write a hundred times more than the article that they discuss.
_THREAD = hint("thread")
_THREAD_WEIGHT = 0.005


@final
class Sums:
    """A value for each block, added up so that the sum in any box costs one subtraction."""

    _running: list[float]

    def __init__(self, values: list[float]) -> None:
        self._running, total = [0.0], 0.0
        for value in values:
            total += value
            self._running.append(total)

    def up_to(self, end: int) -> float:
        return self._running[end]

    def within(self, box: Box) -> float:
        return self._running[box.end] - self._running[box.start]


@final
class Layout:
    """Measures an outline that has at least one block."""

    outline: Outline
    boxes: list[Box]
    blocks: list[Block]
    # For each block:
    size: list[float]  # characters, weighted so that a sentence is about as long in any script
    group: list[int]  # the smallest box that holds it with others
    # For each box:
    larger: list[int]  # the nearest box around it that holds more blocks
    alike: list[int]  # its hints, with those of the boxes around it that hold nothing more
    _inherited: dict[tuple[int, int], list[int]]

    def __init__(self, outline: Outline) -> None:
        self.outline, self.boxes, self.blocks = outline, outline.boxes, outline.blocks
        self.larger, self.alike, self._inherited = [0], [0], {}
        for box in self.boxes[1:]:
            parent = self.boxes[box.parent]
            if box.end == parent.end and box.start == parent.start:
                self.larger.append(self.larger[box.parent])
                self.alike.append(self.alike[box.parent] | box.hints)
            else:
                self.larger.append(box.parent)
                self.alike.append(box.hints)
        self.size, self.group = [], []
        for block in self.blocks:
            box = self.boxes[block.box]
            self.size.append(_size_of(block.text))
            self.group.append(block.box if box.end - box.start > 1 else self.larger[block.box])

    def core(self, weight: list[float]) -> int:
        """Return the box that most directly holds the most weight."""
        held: list[float] = [0.0] * len(self.boxes)
        farther: list[float] = [0.0] * len(self.boxes)
        for index in range(len(weight)):
            group = self.group[index]
            held[group] += weight[index]
            farther[self.larger[group]] += weight[index]
        core, most = 0, 0.0
        for number in range(len(held)):
            if held[number] + 0.5 * farther[number] > most:
                core, most = number, held[number] + 0.5 * farther[number]
        return core

    def inherited(self, spared: int = 0, also_spared: int = 0) -> list[int]:
        """Return each box's hints, with those of the boxes around it.

        Spared boxes and those around them do not count: a wrapper called ``sidebar-layout``
        holds the article too, and says nothing of a block.
        """
        key = (self._nearest_hinted(spared), self._nearest_hinted(also_spared))
        if key not in self._inherited:
            hints: list[int] = [-1] * len(self.boxes)
            self._spare(spared, hints)
            self._spare(also_spared, hints)
            for box in self.boxes:
                if hints[box.number] < 0:
                    hints[box.number] = box.hints | hints[box.parent]
            self._inherited[key] = hints
        return self._inherited[key]

    def _nearest_hinted(self, number: int) -> int:
        while number and not self.boxes[number].hints:
            number = self.boxes[number].parent
        return number

    def _spare(self, number: int, hints: list[int]) -> None:
        hints[0] = 0
        while number:
            hints[number] = 0
            number = self.boxes[number].parent

    def prose(self, spared: int = 0) -> list[float]:
        """Return a first guess at how much article text each block has."""
        hints = self.inherited()
        if hints[spared] & (_SELDOM_ARTICLE | _THREAD):
            hints = self.inherited(spared)
        prose = []
        for index in range(len(self.blocks)):
            block = self.blocks[index]
            chars = self.size[index] * (1 - 1.5 * block.linked) - _LABEL_CHARS
            chars = max(min(chars, _MAX_PROSE_CHARS), 0.01)
            if hints[block.box] & _THREAD:
                chars *= _THREAD_WEIGHT
            elif hints[block.box] & _SELDOM_ARTICLE:
                chars *= _SELDOM_ARTICLE_WEIGHT
            prose.append(chars)
        return prose


def _size_of(text: str) -> float:
    """Chinese, Japanese and Korean say as much in one character as others do in two or three."""
    return len(text) * 1.0 if text[len(text) // 2] < "\u2e80" else len(text.encode()) * 0.8
