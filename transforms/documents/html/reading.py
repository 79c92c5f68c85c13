"""What a reader sees of an element, where its own attributes would mislead the walk."""

import re

from transforms.documents.html.hints import hint
from transforms.documents.html.outline import Block

_HIDDEN = hint("hidden")
_THREAD = hint("thread")
_DIALOG = hint("dialog")
_LINE_NUMBER = hint("line_number")
_ASIDE_FROM_SENTENCE = hint("hidden", "caption")
_MOST_OF_A_BLOCK = 0.7
_NOT_A_LETTER = re.compile(r"[\W\d_]+")
_INITIAL = re.compile(r"[\"'“„‘«¿¡]?[^\W\d_]['’]?")
# A list of other stories is mostly links, and a section of this one is not.
_LINKED_IN_PROSE = 0.3
_BLOCKS_SAMPLED = 6
_LONGEST_TERM = 8


def is_named_after_heading(name: str, hints: int, blocks: list[Block], start: int) -> bool:
    """Say whether an id only repeats the heading of some prose, and so says nothing of its part."""
    if hints & _THREAD or _letters(name) != _letters(blocks[start].text):
        return False
    sample = blocks[start + 1 : start + _BLOCKS_SAMPLED]
    return sum(block.linked for block in sample) <= _LINKED_IN_PROSE * len(sample)


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text.lower().removeprefix("h-"))


def on_one_line(text: str) -> str:
    """Return a stripped text with one space between its words."""
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text


def linked_share(block: Block) -> float:
    linked = 0.0
    start: int
    end: int
    for start, end, _ in block.links:
        is_whole = end - start == len(block.parts)
        linked += 1 if is_whole else len("".join(block.parts[start:end]).strip()) / len(block.text)
    return min(linked, 1.0)


def is_initial(text: str) -> bool:
    """Say whether a text can be a drop cap: one capital, maybe after a quotation mark."""
    return text.isupper() and _INITIAL.fullmatch(text) is not None


def is_numbering(text: str) -> bool:
    return text.replace(" ", "").replace("\n", "").rstrip(".:|").isdigit()


def _is_glued(parts: list[str], start: int) -> bool:
    """Say whether a part follows a word without a space, in a script that has spaces."""
    last = parts[start - 1][-1:] if start else ""
    return last.isalnum() and last < "\u2e80" and not parts[start][:1].isspace()


def inline_hints(parts: list[str], marked: list[tuple[int, int, int]]) -> int:
    """Return the hints that hold for a whole block, and blank the parts that interrupt it.

    ``marked`` has the span and hints of its inline elements, each after those inside it.
    """
    if len(marked) == 1 and marked[0][1] - marked[0][0] == len(parts):
        return marked[0][2]
    before: list[int] = [0]
    for part in parts:
        before.append(before[-1] + len(part.strip()))
    hints: int = 0
    start: int
    end: int
    marks: int
    tip = None  # a tooltip's term and its explanation may both be called "tooltip"
    for start, end, marks in marked:
        size = before[end] - before[start]
        if marks & _DIALOG:
            if tip and start < tip[0] and tip[1] == end and before[tip[0]] > before[start]:
                parts[tip[0] : end] = [""] * (end - tip[0])
            elif _is_glued(parts, start) and size > _LONGEST_TERM:
                parts[start:end] = [""] * (end - start)
            tip, marks = (start, end), marks if size == before[-1] else marks & ~_DIALOG
        if size >= before[-1] * (1.0 if marks & _HIDDEN else _MOST_OF_A_BLOCK):
            hints |= marks
        elif marks & _ASIDE_FROM_SENTENCE or (
            marks & _LINE_NUMBER and is_numbering("".join(parts[start:end]))
        ):
            parts[start:end] = [""] * (end - start)
    return hints
