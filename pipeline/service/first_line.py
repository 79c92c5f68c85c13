"""Tells whether the first line of a pasted text is its headline."""

import itertools
import re
import unicodedata

from transforms.decode.text import mend_line

# In columns, of which a Chinese character takes two. A longer first line is a paragraph.
_MAX_HEADLINE_WIDTH = 200
# Editors and mail programs break lines between these. A shorter line was ended on purpose.
_NARROWEST_WRAP, _WIDEST_WRAP = 68, 132
_LINES_TO_JUDGE_BY = 12
_CLOSERS = "\"'”’»«)]」』）*_"
# Full stops in many scripts, and marks after which a sentence goes on.
_NO_HEADLINE_END = (*".。．｡।॥۔։።។။", *",;，、；،")
_SENTENCE_END = (*_NO_HEADLINE_END, *"!?！？؟:…")
_ABBREVIATION = re.compile(r"(?:\b(?:[^\W\d]\.){2,}|\b(?:Inc|Ltd|Co|Corp|Jr|Sr)\.|\.\.\.)$")
_MARKDOWN = re.compile(r"^#{1,6}\s+|^\*\*(?=.*\*\*$)|\*\*$")
_UNDERLINE = re.compile(r"[=-]{3,}\s*\n")


def split_headline(text: str) -> tuple[str | None, str]:
    """Return the headline, if the first line is one, and the rest of the text."""
    first, _, rest = text.partition("\n")
    if not (first := first.strip()) or not rest:
        return None, text
    others = [line.strip() for line in rest.split("\n", _LINES_TO_JUDGE_BY)[:_LINES_TO_JUDGE_BY]]
    underline = _UNDERLINE.match(rest)
    if underline or _MARKDOWN.match(first):
        return _MARKDOWN.sub("", first), rest[underline.end() if underline else 0 :]
    line = mend_line(first[: 5 * _MAX_HEADLINE_WIDTH])
    end = line.rstrip(_CLOSERS)
    is_sentence = end.endswith(_NO_HEADLINE_END) and not _ABBREVIATION.search(end)
    is_paragraph = is_sentence or _width(line) > _MAX_HEADLINE_WIDTH
    return (None, text) if not line or is_paragraph or _is_wrapped(line, others) else (first, rest)


def _is_wrapped(first: str, others: list[str]) -> bool:
    """Say whether a line was broken only because the next word had no room on it."""
    if not others[0]:
        return False
    word = others[0].split()[0]
    widths = [_width(line[:1000]) for line in (first, *others)]
    if max(widths) > _WIDEST_WRAP:
        return False
    is_full = widths[0] + 1 + (2 if _width(word[0]) == 2 else _width(word)) > max(widths)
    if not is_full:
        return False
    # In a wrapped text, other lines stop within a sentence too.
    broken = (one for one, after in itertools.pairwise(others) if one and after)
    runs_on = any(not one.rstrip(_CLOSERS).endswith(_SENTENCE_END) for one in broken)
    return runs_on or word.islower() or widths[0] >= _NARROWEST_WRAP


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(one) in ("W", "F")) for one in text)
