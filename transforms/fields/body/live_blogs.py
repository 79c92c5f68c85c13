"""Keeps the entries of a live blog, which look like a list of other stories."""

import re

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Box

_LIVE = re.compile(
    r"(?<![a-z])live[-_]{0,2}(?:blog|ticker|feed|entr|post|item|update|event)", re.IGNORECASE
)
_ELSEWHERE = hint("aside", "sidebar", "related", "footer", "menu", "comments", "hidden", "dialog")
_FURNITURE = _ELSEWHERE | hint("share", "byline", "dateline", "caption", "advert", "promotion")
_HEADING = hint("heading")
# A summary and the key points may stand between the introduction and the entries.
_GAP_BLOCKS = 10
# After a longer text, a feed is the site's own and not this story's.
_LONGEST_INTRODUCTION = 1000
_SHORTEST_SENTENCE = 40


def add_live_entries(layout: Layout, chosen: list[bool], hints: list[int]) -> None:
    """Choose the sentences, and the headings above them, in boxes that are named for live news."""
    done, counted, introduction = 0, 0, 0.0
    for box in layout.boxes:
        # "ive" is in "live" and in "Live", and far cheaper to look for than the pattern.
        if box.start < done or box.classes is None or "ive" not in box.classes:
            continue
        is_near = True in chosen[max(box.start - _GAP_BLOCKS, 0) : box.start]
        if not is_near or not _LIVE.search(box.classes):
            continue
        for index in range(counted, box.start):
            introduction += layout.size[index] if chosen[index] else 0.0
        done, counted = box.end, box.start
        if introduction <= _LONGEST_INTRODUCTION or True in chosen[box.start : box.end]:
            _add_entries(layout, chosen, hints, box)


def _add_entries(layout: Layout, chosen: list[bool], hints: list[int], box: Box) -> None:
    for index in range(box.start, box.end):
        if hints[index] & (_FURNITURE | _HEADING) or layout.blocks[index].linked >= 0.5:
            continue
        if layout.size[index] >= _SHORTEST_SENTENCE:
            chosen[index] = True
            if index > box.start and hints[index - 1] & (_FURNITURE | _HEADING) == _HEADING:
                chosen[index - 1] = True
