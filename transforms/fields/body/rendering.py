"""Writes the body's blocks as plain text or as Markdown."""

import re
from typing import final

from transforms.decode.text import tidy
from transforms.documents.html.addresses import absolute
from transforms.documents.html.hints import hint
from transforms.documents.html.outline import LINE_BREAK, Block, Box, Outline

_INLINE_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,32};)")
_LINE_MARKUP = re.compile(r"^(?:[#>+=-]|\d{1,9}(?=[.)](?: |$)))")
_UNSAFE_IN_LINK = {ord(sign): f"%{ord(sign):02X}" for sign in "()<>\\|`"}
_BACKTICKS = re.compile("`+")
_HEADING = hint("heading")
_TABLE_CELL = hint("cell")
# Lists and quotes nest no deeper than this in writing that people read.
_MAX_NESTING = 12


@final
class _Place:
    """Where a block stands: in which list items and quotes, from the outside in."""

    nesting: list[Box]
    level: int  # of the heading that it is
    code: bool
    row: int | None  # the box of its table row, if it has a cell to itself

    def __init__(self) -> None:
        self.nesting, self.level, self.code, self.row = [], 0, False, None


def escaped(text: str) -> str:
    """Return plain paragraphs as Markdown that shows them as they are."""
    lines = _INLINE_MARKUP.sub(r"\\\g<0>", text).split("\n")
    return "\n".join(map(_escape_start, lines))


def as_text(outline: Outline, body: list[int]) -> str:
    """Part paragraphs by a blank line, list items and rows by a line break, and cells by a bar."""
    written = []
    before = _Place()
    block: Block
    place: _Place
    for block, place in _placed(outline, body):
        if place.row is not None and before.row is not None:
            written.append(" | " if place.row == before.row else "\n")
        else:
            written.append("\n" if _is_next_item(before, place) else "\n\n")
        written.append(_code(block) if place.code else "\n".join(_lines(block.parts, block.text)))
        before = place
    return tidy("".join(written[1:])).strip()


def as_markdown(outline: Outline, body: list[int], base: str | None) -> str:
    """Keep headings, lists, quotes, tables, code and links. All other text is escaped."""
    written: list[str] = []
    before = _Place()
    markers: dict[int, str] = {}
    counts: dict[int, int] = {}
    rows: list[list[str]] = []
    for block, place in _placed(outline, body):
        lines = _marked_lines(block, place, base)
        if place.row is not None:
            if place.row != before.row:
                rows.append([])
            rows[-1].append(" ".join(lines))
        else:
            written += _table(rows)
            rows = []
            shared = [a for a, b in zip(place.nesting, before.nesting, strict=False) if a is b]
            if not _is_next_item(before, place):
                written.append("".join(_indent(box, markers) for box in shared).rstrip())
            first = "".join(_opening(outline, box, markers, counts) for box in place.nesting)
            later = "".join(_indent(box, markers) for box in place.nesting)
            written += [first + lines[0], *(later + line for line in lines[1:])]
        before = place
    return tidy("\n".join(written + _table(rows))).strip()


def _placed(outline: Outline, body: list[int]) -> list[tuple[Block, _Place]]:
    placed = []
    known: dict[int, _Place] = {}
    for index in body:
        block, place = outline.blocks[index], _Place()
        own = outline.boxes[block.box]
        if own.tag == "p" and own.end - own.start == 1:
            # Paragraphs side by side stand in the same place.
            if own.parent in known:
                placed.append((block, known[own.parent]))
                continue
            known[own.parent] = place
        box = own
        for _ in range(_MAX_NESTING):
            if not box.number:
                break
            if box.start <= body[0] and body[-1] < box.end and box.end - box.start > 1:
                break  # it frames the whole article, as a blog's list of posts does
            if box.tag in {"li", "blockquote"}:
                place.nesting.insert(0, box)
            elif box.tag == "pre":
                place.code = True
            elif box.hints & _HEADING:
                place.level = int(box.tag[1])
            elif box.hints & _TABLE_CELL and box.end - box.start == 1:
                row = outline.boxes[box.parent]
                place.row = box.parent if row.end - row.start > 1 else None
            box = outline.boxes[box.parent]
        placed.append((block, place))
    return placed


def _is_next_item(before: _Place, place: _Place) -> bool:
    if not (before.nesting and place.nesting) or before.nesting[-1] is place.nesting[-1]:
        return False
    in_one_list = before.nesting[0].parent == place.nesting[0].parent
    return in_one_list and before.nesting[-1].tag == place.nesting[-1].tag == "li"


def _lines(parts: list[str], text: str | None = None) -> list[str]:
    if text is not None and LINE_BREAK not in parts:
        return [text]
    lines = (" ".join(line.split()) for line in "".join(parts).split(LINE_BREAK))
    return [line for line in lines if line]


def _code(block: Block) -> str:
    return "".join(block.parts).replace(LINE_BREAK, "\n").strip("\n").rstrip()


def _marked_lines(block: Block, place: _Place, base: str | None) -> list[str]:
    if place.code and place.row is None:
        code = tidy(_code(block))
        fence = "`" * max(3, max(map(len, _BACKTICKS.findall(code)), default=0) + 1)
        return [fence, *code.splitlines(), fence]
    pieces, done = [], 0
    for start, end, href in block.links:
        label = _escape_inline(block.parts[start:end]).replace(LINE_BREAK, " ")
        if label.strip() and (url := absolute(href, base)):
            lead = _escape_inline(block.parts[done:start]) + " " * label[0].isspace()
            lead = lead[:-1] + "\\!" if lead.endswith("!") else lead  # or it would be an image
            pieces.append(f"{lead}[{label.strip()}]({url.translate(_UNSAFE_IN_LINK)})")
            pieces.append(" " * label[-1].isspace())
            done = end
    pieces.append(_escape_inline(block.parts[done:]))
    lines = [_escape_start(line) for line in _lines(pieces)] or [""]
    if place.row is not None:
        return lines
    if place.level:
        title = " ".join(lines)
        closed = title.endswith((" #", "##"))
        return ["#" * place.level + " " + (title[:-1] + "\\#" if closed else title)]
    return [*(line + "  " for line in lines[:-1]), lines[-1]]


def _escape_inline(parts: list[str]) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", tidy("".join(parts)))


def _escape_start(line: str) -> str:
    return _LINE_MARKUP.sub(lambda m: m[0] + "\\" if m[0].isdigit() else "\\" + m[0], line)


def _opening(outline: Outline, box: Box, markers: dict[int, str], counts: dict[int, int]) -> str:
    """Return an item's bullet or number before its first block, and its indent after that."""
    if box.tag != "li" or id(box) in markers:
        return _indent(box, markers)
    holder = outline.boxes[box.parent]
    if box.parent not in counts:
        start = outline.list_starts.get(box.parent, "")
        counts[box.parent] = int(start) if start.isdecimal() and len(start) < 9 else 1
    markers[id(box)] = f"{counts[box.parent]}. " if holder.tag == "ol" else "- "
    counts[box.parent] += 1
    return markers[id(box)]


def _indent(box: Box, markers: dict[int, str]) -> str:
    return " " * len(markers.get(id(box), "")) if box.tag == "li" else "> "


def _table(rows: list[list[str]]) -> list[str]:
    if not rows:
        return []
    width = max(map(len, rows))
    head = rows[0] + [""] * (width - len(rows[0]))
    return ["", *(f"| {' | '.join(row)} |" for row in (head, ["---"] * width, *rows[1:]))]
