"""Leaves out of the chosen blocks what the page adds to a text: labels, copies and pull quotes."""

from transforms.documents.html.hints import hint
from transforms.documents.html.layout import Layout
from transforms.documents.html.outline import Block
from transforms.fields.body.furniture import is_furniture, is_own_page, reserves_rights

_HEADING = hint("heading")
_QUOTE = hint("quote")
_LIST_ITEM = hint("list_item")
_REPEATS_BY_NATURE = hint("cell", "code")
# Shorter lines, such as a speaker's name or "Yes.", rightly come more than once.
_SHORTEST_REPEAT = 40
# A standfirst comes again as the first paragraph, with at most a picture between them.
_BLOCKS_TO_A_COPY = 3
# A shorter quote may be in a paragraph by chance.
_SHORTEST_PULL_QUOTE = 20
# A name and a job title.
_LONGEST_ATTRIBUTION = 80
# Each is sought in the whole text, so their number is capped to keep time linear.
_MAX_PULL_QUOTES = 50
_AROUND_A_QUOTE = " \"'“”„‘’«»「」.,!?…。"
# With more, the linked titles are the article's own, as in a list of the week's best reads.
_MAX_LONE_LINKS = 4
# A linked subheading with fewer words names a person or a topic, and not another story.
_WORDS_IN_A_TITLE = 5
# A copyright notice is among the last paragraphs. Earlier, such words are the story's subject.
_CLOSING_BLOCKS = 3


def without_extras(
    layout: Layout, body: list[int], hints: list[int], headline: str, host: str
) -> list[int]:
    """``body`` has the indices of the chosen blocks, and ``hints`` is for every block."""
    blocks = layout.blocks
    extras = _pull_quotes(blocks, body, hints) | _lone_links(blocks, body, hints, host)
    body = [at for at in body if at not in extras and not is_furniture(blocks[at], hints[at])]
    body = _once_each(layout, body, hints, headline)
    closing = max(len(body) - _CLOSING_BLOCKS, 1)
    body[closing:] = [at for at in body[closing:] if not reserves_rights(blocks[at].text)]
    while len(body) > 1 and hints[body[-1]] & _HEADING:
        body.pop()
    return body


def _once_each(layout: Layout, body: list[int], hints: list[int], headline: str) -> list[int]:
    """Drop a template's copies. A line that comes again in the same run of text is the writer's."""
    blocks, boxes, kept = layout.blocks, layout.boxes, []
    seen: dict[str, int] = {}
    for index in body:
        text = blocks[index].text
        before: int = seen.get(text, -1)
        if before >= 0:
            first, own = boxes[blocks[before].box], boxes[blocks[index].box]
            is_alike = (first.parent, first.classes) == (own.parent, own.classes)
            is_writers = is_alike and first.tag == own.tag == "p"
            if not is_writers or index - before <= _BLOCKS_TO_A_COPY:
                continue
        if len(text) >= _SHORTEST_REPEAT and not hints[index] & _REPEATS_BY_NATURE:
            seen[text] = index
        if text != headline:
            kept.append(index)
    return kept


def _pull_quotes(blocks: list[Block], body: list[int], hints: list[int]) -> set[int]:
    """Return the quotes that only repeat words of a paragraph, and their speakers' names."""
    quotes = [at for at in body if hints[at] & _QUOTE][:_MAX_PULL_QUOTES]
    if not quotes:
        return set()
    prose = " ".join([blocks[at].text for at in body if not hints[at] & _QUOTE]).lower()
    said = {index: blocks[index].text.strip(_AROUND_A_QUOTE).lower() for index in quotes}
    pulled = {i for i, text in said.items() if len(text) >= _SHORTEST_PULL_QUOTE and text in prose}
    return pulled | {i for i in quotes if i - 1 in pulled and _is_attribution(blocks[i].text)}


def _is_attribution(text: str) -> bool:
    return len(text) <= _LONGEST_ATTRIBUTION and text[-1] not in _AROUND_A_QUOTE


def _lone_links(blocks: list[Block], body: list[int], hints: list[int], host: str) -> set[int]:
    """Return the odd line that is nothing but the title of another page of the site."""
    lone = {
        at
        for at in body
        if blocks[at].linked >= 1
        and not hints[at] & (_LIST_ITEM | _REPEATS_BY_NATURE | _QUOTE)
        and is_own_page(blocks[at].links[0][2], host)
        and not (hints[at] & _HEADING and blocks[at].text.count(" ") < _WORDS_IN_A_TITLE - 1)
        and not blocks[at - 1].text.endswith(":")
    }
    return lone if len(lone) <= _MAX_LONE_LINKS and len(lone) < len(body) else set()
