"""Chooses the blocks of the article's text: by the scorer, within rules that always hold."""

import functools
from collections.abc import Iterator

import numpy as np

from side_inputs.word_lists import words
from transforms.page.features import Describer
from transforms.page.hints import hint
from transforms.page.layout import Floats, Layout

# Under one half, because a lost paragraph is worse than a stray line.
_LIKELY = 0.45
# With nothing likely, blocks this close to the best are handed on for the screen to judge.
_NEAR_THE_BEST = 0.5
_NEVER_TEXT = hint("hidden", "caption", "consent", "comments")
# With less beside its comments, a page is a discussion, and they are its text.
_SHORTEST_POST = 100
_HEADING = hint("heading")
_REPEATS_BY_NATURE = hint("cell", "code")
# Shorter lines, such as a speaker's name or "Yes.", rightly come more than once.
_SHORTEST_REPEAT = 40
_LONGEST_ADVERT_LABEL = 50


def choose_body(describer: Describer, chances: Floats) -> tuple[list[int], list[int]]:
    """Return the indices of the body's blocks, and each box's hints less the article's own."""
    layout, headline = describer.layout, describer.headline
    chances = chances.copy()
    if headline is not None:
        chances[headline.start : headline.end] = 0
    weight = chances * layout.size
    core = layout.core(weight)
    hints = describer.hints(core)
    chosen = chances >= min(_LIKELY, max(float(chances.max()) * _NEAR_THE_BEST, 1e-3))
    discussed = describer.in_thread()
    if layout.size[chosen & ~discussed].sum() > _SHORTEST_POST:
        chosen &= ~discussed
    barred = (hints & _NEVER_TEXT) != 0
    # Where the barred blocks are most of the text, the markup does not mean what it says.
    if weight[chosen & barred].sum() <= weight[chosen & ~barred].sum() * 2:
        chosen &= ~barred
    indices = np.flatnonzero(chosen)
    marked = list(zip(indices.tolist(), hints[indices].tolist(), strict=True))
    body = list(_once_each(layout, marked, headline.text if headline else ""))
    while len(body) > 1 and body[-1][1] & _HEADING:
        body.pop()
    return [index for index, _ in body], describer.box_hints(core)


def _once_each(
    layout: Layout, marked: list[tuple[int, int]], headline: str
) -> Iterator[tuple[int, int]]:
    blocks = layout.outline.blocks
    seen = set()
    for index, hints in marked:
        text = blocks[index].text
        if text == headline or text in seen:
            continue
        if len(text) < _LONGEST_ADVERT_LABEL and text.strip("-–—[]()*: ").lower() in _adverts():
            continue
        if len(text) >= _SHORTEST_REPEAT and not hints & _REPEATS_BY_NATURE:
            seen.add(text)
        yield index, hints


@functools.cache
def _adverts() -> frozenset[str]:
    return frozenset(words("page", "advert_label"))
