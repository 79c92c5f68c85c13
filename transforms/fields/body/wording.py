"""What a block's own words say about it: prose, or the furniture around prose."""

import functools
import re

from side_inputs.languages.word_lists import words
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Block
from transforms.documents.html.page import Stated
from transforms.fields.body.furniture import is_own_page, words_in
from transforms.fields.body.table import Features, Table

_CUES = ("pointer", "appeal", "credit", "discussion", "small_print", "filing")
# Furniture gives itself away in its first words, and reading no further keeps long pages cheap.
_OPENING_CHARS = 120
_DATE_OR_TIME = re.compile(r"\d(?:\d?[:./-]\d\d|[, ]+20\d\d)")
_SAME_OPENING_CHARS = 40
_SIGNS = 22
# Shorter words are mostly grammar, and the start of a longer one is the same in all its forms.
_STEM = re.compile(r"\b[^\W\u2e80-\uffff]{5}|[\u2e80-\uffff]{2}")
_ENOUGH_STEMS = 3
_SAMPLE_CHARS = 24
_SHORTEST_WHOLE_BODY = 600
# Each block is sought in the stated text, so only this much of a very long one is searched.
_MAX_STATED_CHARS = 30_000


@functools.cache
def _cues() -> tuple[dict[str, list[tuple[str, int]]], re.Pattern[str]]:
    """Return the cue phrases by their first word, and a pattern for scripts without spaces."""
    by_word: dict[str, list[tuple[str, int]]] = {}
    unspaced = []
    for row, cue in enumerate(_CUES):
        phrases = words("page", cue)
        for phrase in phrases:
            by_word.setdefault(phrase.split()[0], []).append((f" {phrase} ", row))
        unspaced.append("|".join(re.escape(p) for p in phrases if p[0] > "\u2e80") or "(?!)")
    return by_word, re.compile("|".join(f"({phrases})" for phrases in unspaced))


def wording_of(layout: Layout, kept: list[int], stated: Stated, headline: str) -> Features:
    """Return a row for each cue and sign, with a column for each of the ``kept`` blocks."""
    described: str = stated.description[:_SAME_OPENING_CHARS]
    stated_body: str = stated.body[:_MAX_STATED_CHARS]
    titles = f"{headline} {stated.description[:_OPENING_CHARS]}".lower()
    stems = list(set(_STEM.findall(titles))) if kept else []
    texts: list[str] = [layout.blocks[index].text for index in kept]
    openings: list[str] = [text[:_OPENING_CHARS].lower() for text in texts]
    cues: list[list[float]] = [_cues_in(texts[at], openings[at]) for at in range(len(kept))]
    labels: list[float] = [
        max(cues[at]) if len(texts[at]) < _OPENING_CHARS else 0.0 for at in range(len(kept))
    ]
    table, seen = Table(len(_CUES) + _SIGNS, len(kept)), set()
    for at in range(len(kept)):
        text = texts[at]
        for cue in cues[at]:
            table.add(cue)
        table.add(labels[at])
        table.add(text in seen)
        table.add(len(described) > 0 and text.startswith(described))
        table.add(_is_in(text, stated_body))
        _add_signs(table, text, _stems_in(openings[at], stems))
        _add_last_link(table, layout.blocks[kept[at]], stated.host)
        # A label such as "Read more" speaks of what follows it, and small print ends an article.
        follows = at > 0 and kept[at - 1] + 1 == kept[at]
        table.add(labels[at - 1] if follows else 0.0)
        table.add(labels[at + 1] if at + 1 < len(kept) and kept[at] + 1 == kept[at + 1] else 0.0)
        table.add(labels[at - 1] * cues[at - 1][0] if follows else 0.0)
        seen.add(text)
    return table.features()


def _cues_in(text: str, opening: str) -> list[float]:
    """Return 1 for each cue that a text opens with, and 0.5 for each that comes soon after."""
    by_word: dict[str, list[tuple[str, int]]]
    by_word, unspaced = _cues()
    found, spaced = words_in(opening, "©@"), ""
    cues: list[float] = [0.0] * len(_CUES)
    phrase: str
    row: int
    for word in found:
        for phrase, row in by_word.get(word, ()):
            spaced = spaced or f" {' '.join(found)} "
            if (place := spaced.find(phrase)) >= 0:
                cues[row] = max(cues[row], 0.5 if place else 1.0)
    if text[len(text) // 2] > "\u2e80" and (match := unspaced.search(text[:_OPENING_CHARS])):
        cues[(match.lastindex or 1) - 1] = 1.0
    return cues


def _stems_in(opening: str, stems: list[str]) -> int:
    count = 0
    for stem in stems:
        count += stem in opening
        if count == _ENOUGH_STEMS:
            break
    return count


def _add_signs(table: Table, text: str, stems: int) -> None:
    opening = text[:_OPENING_CHARS]
    table.add(len(text) < 80 and _DATE_OR_TIME.search(text) is not None)
    table.add("©" in text or "|" in opening)
    table.add("@" in text or "www." in text or "http" in text)
    table.add(text.endswith("..."))
    table.add(text[0] in "\"“„«‘'—–")
    table.add(min(text.count(", ") + text.count(". ") + text.count("，"), 6) / 6)
    table.add(stems / _ENOUGH_STEMS)
    table.add(text[0].islower())
    table.add(text[0].isdigit())
    table.add(text[-1] in "?!？！")
    table.add(opening.isupper())


def _add_last_link(table: Table, block: Block, host: str) -> None:
    href: str = block.links[-1][2] if block.links else ""
    is_own = len(href) > 0 and is_own_page(href, host)
    table.add(block.linked if is_own else 0.0)
    is_last = is_own and block.links[-1][1] >= len(block.parts) - 1
    table.add(is_last and ":" in block.text[:_OPENING_CHARS])
    table.add(href.startswith("#"))
    table.add(href.startswith("http") and not is_own)


def _is_in(text: str, stated_body: str) -> float:
    """Return 1 if the stated text has this one, -1 if it lacks it, and 0 if it cannot tell."""
    if len(stated_body) < _SHORTEST_WHOLE_BODY:
        return 0
    if text[:_SAMPLE_CHARS] in stated_body or text[-_SAMPLE_CHARS:] in stated_body:
        return 1
    return -1 if len(stated_body) < _MAX_STATED_CHARS else 0
