"""Finds what a page says about dates. The text is read later, once its language is known."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from transforms.candidates import DateClue
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import Element
from transforms.fields.dates.html.lines import (
    CONTEXT_CHARS,
    HAS_YEAR,
    line_before,
    line_clues,
    link_traits,
)
from transforms.fields.dates.html.metadata import metadata_clues, names_a_date, role_of
from transforms.fields.dates.html.others import claim_dates
from transforms.fields.dates.html.places import Layout
from transforms.fields.dates.parsing.captures import retags
from transforms.fields.dates.ranking.exclusions import AT_THE_TOP
from transforms.fields.document_type.from_html import document_type_of

_MARKED = "time, [datetime], abbr[title], [itemprop*=ate], [property*=date], [data-timestamp]"
_VALUE_ATTRIBUTES = ("datetime", "content", "data-timestamp", "title")
_TUCKED_IN = ("data-published", "data-date", "data-datetime", "data-time", "title")
_TUCKED = ", ".join((*(f"[{name}]" for name in _TUCKED_IN[:-1]), '[title*="20"][title*=":"]'))
# Figures, with at most a weekday and a month before them, and a few short words among them.
_ONLY_A_DATE = re.compile(r"(?:[^\W\d]{2,12}[.,]? ){0,2}\d[\w ,./:+-]{5,36}")
_OF_A_NEIGHBOUR = re.compile(r"pagination|(?<![a-z])(?:prev|previous|next|related)(?![a-z])")
_SECTION_TRAITS = {
    "contents": "after_contents",
    "comments": "in_comments",
    "references": "in_references",
}
# The nearest to the post are kept: a page's own date is not its twentieth. Where metadata names
# the publication, the page is read only to confirm or dispute it, and fewer will do.
_MAX_LINES, _MAX_LINES_TO_CONFIRM = 12, 4
_MAX_ELEMENTS, _MAX_ELEMENTS_TO_CONFIRM = 8, 3
_MAX_ELEMENTS_PLACED = 100
_MAX_BLOCKS_SEARCHED = 200
_MAX_REFERENCES = 300
_MAX_VALUE_CHARS = 60
_MAX_TEXT_CHARS = 400


def find_date_clues(page: ParsedPage) -> tuple[DateClue, ...]:
    """Return a page's metadata, marked elements and lines of text that may hold its date."""
    clues = metadata_clues(page)
    if retags(page.url):
        clues = [
            replace(one, role="captured") if one.source == "open_graph" else one for one in clues
        ]
    kind = document_type_of(page)
    if kind == "patent":
        # Patent offices give the day of filing as the plain date.
        clues = [clue for clue in clues if clue.role]
    if not page.outline.blocks:
        return tuple(clues)
    title = page.tree.head.find("title") if page.tree.head else None
    if title and HAS_YEAR.search(text := title.text()[:_MAX_TEXT_CHARS]):
        clues.append(DateClue(" ".join(text.split()), "title"))
    layout = Layout(page)
    shown = _shown(page, layout, any(map(_names_publication, clues)))
    last = max((clue.position for clue in shown), default=-1)
    sections = layout.sections(until=len(page.outline.blocks) if kind == "paper" else last)
    for name, trait in _SECTION_TRAITS.items():
        if name in sections and (name != "contents" or kind == "book"):
            start = sections[name]
            shown = [_with_trait(clue, trait) if clue.position > start else clue for clue in shown]
    if kind == "paper" and "references" in sections:
        clues += _references(layout, sections["references"])
    return _with_claims_marked([*clues, *sorted(shown, key=lambda clue: clue.position)], page)


def _with_claims_marked(clues: list[DateClue], page: ParsedPage) -> tuple[DateClue, ...]:
    """Microdata may date what a page reviews. The search is spared where others give the day."""
    stated = {clue.text[:10] for clue in clues if clue.source in ("json_ld", "open_graph")}
    marked = (clue for clue in clues if clue.label in ("datepublished", "datecreated"))
    claimed = claim_dates(page) if any(one.text[:10] not in stated for one in marked) else ()
    return tuple(_with_trait(one, "of_other") if one.text in claimed else one for one in clues)


def _names_publication(clue: DateClue) -> bool:
    is_own = clue.source == "open_graph" or "of_article" in clue.traits
    # Not a placeholder, nor a template's unfilled slot.
    return is_own and clue.role == "published" and clue.text.startswith("20")


def _shown(page: ParsedPage, layout: Layout, to_confirm: bool) -> list[DateClue]:
    if to_confirm:
        elements = _elements(page.tree.tags("time"), layout, _MAX_ELEMENTS_TO_CONFIRM)
        return [*elements, *line_clues(layout, _MAX_LINES_TO_CONFIRM, far_off=False)]
    nodes = page.element_at(0).find_all(_MARKED)
    shown = [*_elements(nodes, layout, _MAX_ELEMENTS), *line_clues(layout, _MAX_LINES, True)]
    if not any(clue.traits[0] in AT_THE_TOP and HAS_YEAR.search(clue.text) for clue in shown):
        shown += _tucked_away(layout)
    return shown


def _tucked_away(layout: Layout) -> Iterator[DateClue]:
    """Yield a date by the headline that is only in a tooltip, or left for a script to print."""
    for node in layout.tree.element_of(layout.post).find_all(_TUCKED)[:_MAX_ELEMENTS]:
        name, value = next(
            ((name, value) for name in _TUCKED_IN if (value := node.attributes.get(name))), ("", "")
        )
        if _ONLY_A_DATE.fullmatch(value) and HAS_YEAR.search(value):
            clue = _element(node, "", value, layout.box_around(node), layout)
            if clue.traits[0] in AT_THE_TOP:
                yield replace(clue, role=clue.role or role_of(name))
                return


def _with_trait(clue: DateClue, trait: str) -> DateClue:
    return replace(clue, traits=(*clue.traits, trait))


def _elements(nodes: Iterable[Element], layout: Layout, limit: int) -> list[DateClue]:
    found = []
    for node in nodes:
        attributes = node.attributes
        name = (attributes.get("itemprop") or attributes.get("property") or "").lower()[:80]
        value = next(filter(None, map(attributes.get, _VALUE_ATTRIBUTES)), "")[:_MAX_VALUE_CHARS]
        if HAS_YEAR.search(value) and (not name or names_a_date(name)):
            found.append((node, name, value, layout.box_around(node)))
            if len(found) == _MAX_ELEMENTS_PLACED:
                break
    boxes = layout.outline.boxes
    found.sort(key=lambda element: layout.remoteness(layout.position_of(boxes[element[3]])))
    return [_element(one, name, value, box, layout) for one, name, value, box in found[:limit]]


def _element(node: Element, name: str, value: str, box: int, layout: Layout) -> DateClue:
    blocks, attributes = layout.outline.blocks, node.attributes
    shown = " ".join(node.text()[:_MAX_TEXT_CHARS].split())
    position, before = _place_of(shown, box, layout)
    classes = (attributes.get("class") or "").lower()[:80]
    traits = layout.traits(box, position)
    if position < len(blocks) and (shown or position != layout.headline):
        traits += link_traits(position, shown, layout)
    if _OF_A_NEIGHBOUR.search(classes):
        traits += ("of_other",)
    return DateClue(
        value,
        "microdata" if name else "time_element",
        name or classes,
        role_of(name) or role_of(classes) or ("published" if "pubdate" in attributes else None),
        before=before or line_before(position, layout),
        after=shown[:_MAX_VALUE_CHARS],
        position=position,
        traits=traits,
    )


def _place_of(shown: str, box: int, layout: Layout) -> tuple[int, str]:
    """Return the block that shows an element's text, and the words before it there."""
    holder = layout.outline.boxes[box]
    for position in range(holder.start, holder.end if shown else 0)[:_MAX_BLOCKS_SEARCHED]:
        text = layout.outline.blocks[position].text
        if (start := text.find(shown)) >= 0:
            return position, text[max(0, start - CONTEXT_CHARS) : start]
    return layout.position_of(holder), ""


def _references(layout: Layout, heading: int) -> Iterator[DateClue]:
    """Yield the entries of a paper's reference list, which ends at the next heading."""
    outline = layout.outline
    for position in range(heading + 1, min(heading + _MAX_REFERENCES, len(outline.blocks))):
        block = outline.blocks[position]
        traits = layout.traits(block.box, position)
        if "in_heading" in traits or "in_footer" in traits or "in_aside" in traits:
            return
        yield DateClue(block.text[:_MAX_TEXT_CHARS], "reference", position=position)
