"""Chooses the blocks of the article's text: by the scorer, within rules that always hold."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from side_inputs.word_lists import words
from transforms.page.features import Describer
from transforms.page.hints import hint
from transforms.page.layout import Floats, Hints, Layout
from transforms.page.outline import Block

Flags = NDArray[np.bool_]

_LIKELY = 0.5
# With nothing likely, blocks this close to the best are handed on for the screen to judge.
_NEAR_THE_BEST = 0.5
_NEVER_TEXT = hint("hidden", "caption", "consent", "comments")
_FURNITURE_KINDS = ("aside", "footer", "promotion", "advert", "related", "share", "byline")
_FURNITURE = np.array([hint(kind) for kind in _FURNITURE_KINDS], np.uint64)
# Furniture is a box of a few blocks. A longer stretch under such a class is misnamed text.
_MAX_FURNITURE_BLOCKS = 3
# With less beside its comments, a page is a discussion, and they are its text.
_SHORTEST_POST = 100
_OVERLAY = hint("hidden", "consent", "dialog")
_HEADING = hint("heading")
_DATELINE = hint("dateline")
_LIST_ITEM = hint("list_item")
_STYLING = hint("list_item", "paragraph", "emphasis", "italic", "prose", "content", "article")
_REPEATS_BY_NATURE = hint("cell", "code")
# Shorter lines, such as a speaker's name or "Yes.", rightly come more than once.
_SHORTEST_REPEAT = 40
_LONGEST_LABEL = 50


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
    if headline is not None and headline.box is not None:
        _keep_to_own_article(layout, chosen, headline.box)
    is_rare = np.count_nonzero(hints[chosen] & _FURNITURE[:, None], axis=1) <= _MAX_FURNITURE_BLOCKS
    barred = (hints & (_NEVER_TEXT | _FURNITURE[is_rare].sum())) != 0
    # Where the barred blocks are most of the text, the markup does not mean what it says.
    if weight[chosen & barred].sum() <= weight[chosen & ~barred].sum() * 2:
        chosen &= ~barred
    indices = np.flatnonzero(_with_plain_lists(layout, chosen, hints, core))
    marked = list(zip(indices.tolist(), hints[indices].tolist(), strict=True))
    body = list(_once_each(layout, marked, headline.text if headline else ""))
    while len(body) > 1 and body[-1][1] & _HEADING:
        body.pop()
    return [index for index, _ in body], describer.box_hints(core)


def _keep_to_own_article(layout: Layout, chosen: Flags, headline: int) -> None:
    """After the <article> with the headline and text come only dialogs and other stories."""
    outline = layout.outline
    own = next((box for box in outline.around(headline) if box.tag == "article"), None)
    if own is None or not chosen[own.start : own.end].any() or not chosen[own.end :].any():
        return
    chosen[own.end :] &= layout.inherited(headline)[1][own.end :] & _OVERLAY == 0
    for box in outline.boxes:
        if box.tag == "article" and box.start >= own.end:
            top = outline.blocks[box.start : min(box.start + 2, box.end)]
            if any(b.linked > 0.9 and outline.boxes[b.box].hints & _HEADING for b in top):
                chosen[box.start : box.end] = False


def _with_plain_lists(layout: Layout, chosen: Flags, hints: Hints, core: int) -> Flags:
    """A list without links that touches the text, in the text's own box, belongs to it whole."""
    items = (hints & ~np.uint64(_STYLING) == 0) & (hints & _LIST_ITEM != 0) & ~chosen
    for index in dict.fromkeys(layout.groups[0][items & (layout.groups[1] == core)].tolist()):
        box = layout.outline.boxes[index]
        inside = slice(box.start, box.end)
        touches = chosen[max(box.start - 1, 0) : box.end + 1].any()
        if touches and box.tag in {"ul", "ol", "dl"} and layout.linked[inside].max() < 0.5:
            chosen[inside] |= items[inside]
    return chosen


def _once_each(
    layout: Layout, marked: list[tuple[int, int]], headline: str
) -> Iterator[tuple[int, int]]:
    blocks = layout.outline.blocks
    seen = set()
    for index, hints in marked:
        text = blocks[index].text
        if text == headline or text in seen or _is_label(blocks[index], hints):
            continue
        if len(text) >= _SHORTEST_REPEAT and not hints & _REPEATS_BY_NATURE:
            seen.add(text)
        yield index, hints


def _is_label(block: Block, hints: int) -> bool:
    """Say whether a block is a pointer to another page, an advert's mark, a byline or a date."""
    text = block.text
    if block.linked > 0.5 and text[:_LONGEST_LABEL].lower().startswith(words("page", "pointer")):
        return ":" in text[:_LONGEST_LABEL]
    if len(text) > _LONGEST_LABEL or hints & (_HEADING | _REPEATS_BY_NATURE | _LIST_ITEM):
        return False
    if text.strip("-–—[]()*: ").lower() in words("page", "advert_label"):
        return True
    first, _, rest = text.partition(" ")
    is_name = " " in rest and all(word[0].isupper() for word in rest.split())
    is_signature = is_name and first.lower() in words("page", "signature")
    return (is_signature or bool(hints & _DATELINE)) and text[-1] not in ".!?:"
