"""Chooses the blocks of the article's text: by the scorer, within rules that always hold."""

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.page import Heading
from transforms.fields.body.extras import without_extras
from transforms.fields.body.features import Describer
from transforms.fields.body.furniture import opens_comments
from transforms.fields.body.insets import add_closing_lines, add_insets, add_subheadings
from transforms.fields.body.live_blogs import add_live_entries
from transforms.fields.body.other_stories import keep_to_own_story, rule_out_small_print
from transforms.fields.body.structures import add_structures, drop_captions, even_out

_LIKELY = 0.5
# With nothing likely, blocks this close to the best are handed on for the screen to judge.
_NEAR_THE_BEST = 0.5
_BLOCKS_GUESSED_AT = 40
_NEVER_TEXT = hint("hidden", "caption", "consent", "comments")
_FURNITURE_KINDS = ("aside", "footer", "promotion", "advert", "related", "share", "byline")
_FURNITURE: list[int] = [hint(kind) for kind in _FURNITURE_KINDS]
# Furniture is a box of a few blocks. A longer stretch under such a class is misnamed text.
_MAX_FURNITURE_BLOCKS = 3
# With less beside its comments, a page is a discussion, and they are its text.
_SHORTEST_POST = 100
_HEADING = hint("heading")


def choose_body(describer: Describer, chances: list[float]) -> tuple[list[int], list[int]]:
    """Return the indices of the body's blocks, and each box's hints less the article's own."""
    layout, headline = describer.layout, describer.headline
    chances = chances.copy()
    if headline is not None:
        _rule_out(layout, chances, headline)
    weight: list[float] = [chances[at] * layout.size[at] for at in range(len(chances))]
    core = layout.core(weight)
    hints = describer.hints(core)
    least: float = min(_LIKELY, max(max(chances) * _NEAR_THE_BEST, 1e-3))
    chosen: list[bool] = [chance >= least for chance in chances]
    _drop_thread(layout, chosen, describer.in_thread())
    if headline is not None and headline.box is not None:
        keep_to_own_story(layout, chosen, headline.box)
    _drop_barred(chosen, hints, weight)
    add_structures(layout, chosen, hints, core)
    even_out(layout, chosen, hints)
    add_live_entries(layout, chosen, hints)
    add_insets(layout, chosen, hints, core)
    add_subheadings(layout, chosen, hints)
    add_closing_lines(layout, chosen, hints, chances)
    if headline is not None:
        chosen[headline.start : headline.end] = [False] * (headline.end - headline.start)
    drop_captions(layout, chosen, hints)
    _drop_unmarked_comments(layout, chosen, hints)
    body = without_extras(
        layout, _indices(chosen), hints, headline.text if headline else "", describer.stated.host
    )
    return body, describer.box_hints(core)


def _indices(chosen: list[bool]) -> list[int]:
    return [at for at in range(len(chosen)) if chosen[at]]


def _rule_out(layout: Layout, chances: list[float], headline: Heading) -> None:
    start: int = headline.start
    end: int = headline.end
    chances[start:end] = [0.0] * (end - start)
    if headline.box is None:
        return
    rule_out_small_print(layout, chances, _LIKELY, headline.box)
    if max(chances) < _LIKELY:  # a guess is worth making only close under the headline
        for index in range(len(chances)):
            if not start <= index < end + _BLOCKS_GUESSED_AT:
                chances[index] = 0.0


def _drop_thread(layout: Layout, chosen: list[bool], discussed: list[bool]) -> None:
    post = 0.0
    for index in _indices(chosen):
        post += 0.0 if discussed[index] else layout.size[index]
    if post > _SHORTEST_POST:
        chosen[:] = [chosen[at] and not discussed[at] for at in range(len(chosen))]


def _drop_barred(chosen: list[bool], hints: list[int], weight: list[float]) -> None:
    taken, barred = _indices(chosen), _NEVER_TEXT
    for kind in _FURNITURE:
        if len([at for at in taken if hints[at] & kind]) <= _MAX_FURNITURE_BLOCKS:
            barred |= kind
    lost, left = 0.0, 0.0
    for index in taken:
        if hints[index] & barred:
            lost += weight[index]
        else:
            left += weight[index]
    # Where the barred blocks are most of the text, the markup does not mean what it says.
    if lost <= left * 2:
        for index in taken:
            chosen[index] = not hints[index] & barred


def _drop_unmarked_comments(layout: Layout, chosen: list[bool], hints: list[int]) -> None:
    """What follows the heading "Comments" in its box is readers' talk, if an article came first."""
    before = 0.0
    for index in range(len(chosen)):
        before += layout.size[index] if chosen[index] else 0.0
        is_late_heading = hints[index] & _HEADING != 0 and before > _SHORTEST_POST
        if is_late_heading and opens_comments(layout.blocks[index].text):
            end = layout.boxes[layout.group[index]].end
            chosen[index:end] = [False] * (end - index)
            return
