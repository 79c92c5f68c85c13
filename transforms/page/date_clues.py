"""Finds what a page says about dates. The text is read later, once its language is known."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from transforms.dates.clues import DateClue
from transforms.page.date_metadata import metadata_clues, names_a_date, role_of
from transforms.page.date_places import Layout
from transforms.page.document_type import document_type_of
from transforms.page.outline import Block
from transforms.page.parsed import ParsedPage
from transforms.page.walk import outline_of

_MARKED = "time, [datetime], abbr[title], [itemprop*=ate], [property*=date], [data-timestamp]"
_VALUE_ATTRIBUTES = ("datetime", "content", "data-timestamp", "title")
_HAS_YEAR = re.compile(r"\d(?:\d\d\d|[./-]\d\d?[./-]\d\d|\s?[年月월]|-[^\W\d]{3}-\d)")
_DIGIT = re.compile(r"\d")
_TOP = frozenset({"over_headline", "under_headline", "before_text"})
_BESIDE_POST = _TOP | {"post_end", "text_end"}
_FAR_OFF = frozenset({"page_top", "page_end"})
# A dateline with its byline and share buttons is shorter than this. Longer blocks are prose.
_MAX_LINE_CHARS = 160
_MAX_BARE_CHARS = 60
_CONTEXT_CHARS = 40
# The nearest to the post are kept: a page's own date is not its twentieth.
_MAX_TEXTS = 14
_MAX_ELEMENTS = 8
_MAX_ELEMENTS_PLACED = 60
_MAX_REFERENCES = 300


def find_date_clues(page: ParsedPage) -> tuple[DateClue, ...]:
    """Return a page's metadata, marked elements and lines of text that may hold its date."""
    clues = metadata_clues(page)
    if page.tree.body is None:
        return tuple(clues)
    layout = Layout(outline_of(page.tree.body), page.headline, page.body)
    title = page.tree.head.css_first("title") if page.tree.head else None
    if title and _HAS_YEAR.search(text := title.text()[: 2 * _MAX_LINE_CHARS]):
        clues.append(DateClue(" ".join(text.split()), "title"))
    elements = sorted(_elements(page, layout), key=lambda clue: _remoteness(clue.position, layout))
    seen = [*elements[:_MAX_ELEMENTS], *_texts(layout)]
    kind = document_type_of(page)
    if kind == "book" and (contents := layout.heading("contents")):
        seen = [_with_trait(c, "after_contents") if c.position > contents else c for c in seen]
    references = layout.heading("references") if seen or kind == "paper" else None
    if references is not None:
        seen = [_with_trait(c, "in_references") if c.position > references else c for c in seen]
        if kind == "paper":
            clues += _references(layout, references)
    return (*clues, *sorted(seen, key=lambda clue: clue.position))


def _with_trait(clue: DateClue, trait: str) -> DateClue:
    return replace(clue, traits=(*clue.traits, trait))


def _remoteness(position: int, layout: Layout) -> int:
    return min(abs(position - layout.headline), abs(position - layout.end) + 4)


def _elements(page: ParsedPage, layout: Layout) -> Iterator[DateClue]:
    nodes = {node.mem_id: node for node in page.tree.body.css(_MARKED)} if page.tree.body else {}
    blocks = layout.outline.blocks
    for node in list(nodes.values())[:_MAX_ELEMENTS_PLACED]:
        attributes = node.attributes
        name = (attributes.get("itemprop") or attributes.get("property") or "").lower()[:80]
        if name and not names_a_date(name):
            continue
        value = next(filter(None, map(attributes.get, _VALUE_ATTRIBUTES)), "")
        if not _HAS_YEAR.search(value := value[:_MAX_BARE_CHARS]):
            continue
        box = layout.box_around(node)
        shown = " ".join(node.text()[: 4 * _MAX_LINE_CHARS].split())
        position, before = _place_of(shown, box, layout)
        classes = (attributes.get("class") or "").lower()[:80]
        traits = layout.traits(box, position)
        if position < len(blocks) and _leads_away(blocks[position], shown, page.url):
            traits += ("in_link",)
        yield DateClue(
            value,
            "microdata" if name else "time_element",
            name or classes,
            role_of(name) or role_of(classes) or ("published" if "pubdate" in attributes else None),
            before=before or _line_before(position, layout),
            after=shown[:_MAX_BARE_CHARS],
            position=position,
            traits=traits,
        )


def _place_of(shown: str, box: int, layout: Layout) -> tuple[int, str]:
    """Return the block that shows an element's text, and the words before it there."""
    holder = layout.outline.boxes[box]
    if shown:
        for position in range(holder.start, min(holder.end, holder.start + 200)):
            text = layout.outline.blocks[position].text
            if (start := text.find(shown)) >= 0:
                return position, text[max(0, start - _CONTEXT_CHARS) : start]
    return layout.headline if holder.start <= layout.headline < holder.end else holder.start, ""


def _leads_away(block: Block, text: str, url: str | None) -> bool:
    for start, end, href in block.links:
        if text and text in " ".join("".join(block.parts[start:end]).split()):
            return not (url or "").rstrip("/").endswith(href.rstrip("/")[-30:])
    return False


def _line_before(position: int, layout: Layout) -> str:
    """A label such as "Published" often stands in a block of its own."""
    text = layout.outline.blocks[position - 1].text if position else ""
    return text if len(text) <= _CONTEXT_CHARS and not _DIGIT.search(text) else ""


def _texts(layout: Layout) -> Iterator[DateClue]:
    blocks = layout.outline.blocks
    has_year = _HAS_YEAR.search
    near = range(max(0, layout.headline - 3), max(layout.start, layout.headline + 3) + 1)[:24]
    found = [
        position
        for position, block in enumerate(blocks)
        if (len(text := block.text) <= _MAX_LINE_CHARS and has_year(text))
        # Without a year: "2 hours ago", "Yesterday" and "5 March".
        or (position in near and (len(text) <= _MAX_BARE_CHARS or has_year(text, 0, 400)))
        or (layout.end - 2 <= position <= layout.end + 3 and has_year(text, 0, 400))
    ]
    found.sort(key=lambda position: _remoteness(position, layout))
    dated = 0
    for position in found:
        block = blocks[position]
        text = block.text[:400]
        if not has_year(text):
            traits = layout.traits(block.box, position, block.hints)
            if _DIGIT.search(text) or "in_dateline" in traits or "in_byline" in traits:
                yield DateClue(text, "page_top", position=position, traits=traits)
            continue
        if (dated := dated + 1) > _MAX_TEXTS:
            continue
        traits = layout.traits(block.box, position, block.hints)
        if position == layout.headline:
            traits += ("is_headline",)
        if block.links and _leads_away(block, text, None):
            traits += ("in_link",)
        zone = traits[0]
        source = "page_top" if zone in _TOP else "post_footer" if zone in _BESIDE_POST else "text"
        label = _classes(layout.outline.boxes[block.box].node)
        before = _line_before(position, layout)
        yield DateClue(text, source, label, None, before, position=position, traits=traits)


def _classes(node: LexborNode) -> str:
    return (node.attrs.get("class") or "").lower()[:80]


def _references(layout: Layout, heading: int) -> Iterator[DateClue]:
    """Yield the entries of a paper's reference list, which ends at the next heading."""
    outline = layout.outline
    for position in range(heading + 1, min(heading + _MAX_REFERENCES, len(outline.blocks))):
        block = outline.blocks[position]
        traits = layout.traits(block.box, position)
        if "in_heading" in traits or "in_footer" in traits or "in_aside" in traits:
            return
        yield DateClue(block.text[:400], "reference", position=position)
