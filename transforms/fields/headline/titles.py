"""The titles that a page states in its metadata."""

import functools
import re
from dataclasses import dataclass

from side_inputs.languages.word_lists import words
from transforms.decode.text import mend_line
from transforms.documents.html.metadata import (
    Meta,
    Thing,
    articles_in,
    text_in,
)
from transforms.documents.html.page import SiteNames
from transforms.documents.html.tree import Tree

# No headline is longer, and the cap keeps comparisons cheap.
MAX_TITLE_CHARS = 400
_META_TITLES = {
    "citation_title": "meta",
    "og:title": "open_graph",
    "twitter:title": "twitter_card",
    "dc.title": "meta",
    "dcterms.title": "meta",
}
_NOT_A_WORD = re.compile(r"[\W_]+")
# Taking these out as bytes leaves the pattern little to do.
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
# A bar or a chevron always parts a title from its site. A dash or a colon may be the title's own.
SEPARATOR = re.compile(r"( ?[|｜] ?| (?:[-–—·•»«›>/~]|::|--|//) |: |(?<=[\u3000-\ud7ff])[-_])")
_HARD_SEPARATORS = frozenset({"|", "｜", "»", "«", "›", "::", "_"})
LONGEST_USUAL_NAME = 20
_WORDS_IN_A_NAME = 3
_DASHES = frozenset("-–—·•")


def key_of(text: str) -> str:
    """Return a text without case, spacing or punctuation, to compare it with others."""
    plain = text.casefold().encode(errors="replace").translate(None, _ASCII_SIGNS).decode()
    return plain if plain.isalnum() else _NOT_A_WORD.sub("", plain)


@functools.cache
def rubric_keys() -> frozenset[str]:
    """Return the keys of titles such as "Press releases", which many pages of a site share."""
    return frozenset(map(key_of, words("page", "rubric")))


@dataclass(slots=True)
class Title:
    """A stated title less the site's name, with the keys of it and of its parts as stated."""

    text: str
    source: str
    key: str
    part_keys: list[str]
    long_parts: list[str]


def stated_titles(tree: Tree, meta: Meta, things: list[Thing], site: SiteNames) -> list[Title]:
    """Return the titles that a page states, the most trustworthy first."""
    stated = [(meta[name][0], source) for name, source in _META_TITLES.items() if name in meta]
    for article in articles_in(things)[:1]:
        if headline := text_in(article.get("headline") or article.get("name")):
            stated.insert(0, (headline, "json_ld"))
    node = tree.find("title")
    if node is not None and node.parent is not None and node.parent.tag not in {"svg", "symbol"}:
        stated.append((node.text(), "title"))
    titles: dict[str, Title] = {}
    for text, source in stated:
        if text not in titles:
            titles[text] = _title(mend_line(text[: MAX_TITLE_CHARS * 2]), source, site)
    return [title for title in titles.values() if title.key]


def without_site(text: str, site: SiteNames) -> str:
    """Return a heading or a crawler's title less the site's name before or after it."""
    return _strip_site(SEPARATOR.split(text), site) or text


def _title(stated: str, source: str, site: SiteNames) -> Title:
    pieces = SEPARATOR.split(stated)
    text = _strip_site(pieces, site)
    if source != "json_ld":
        text = _longest_section(SEPARATOR.split(text))
    if source == "title" and text == stated:
        text = _unsigned(pieces)
    parts = pieces[::2]
    if parts == [text]:
        return Title(text, source, key_of(text), [], [])
    long_parts = [part for part in parts if len(part.encode()) > LONGEST_USUAL_NAME]
    return Title(text, source, key_of(text), list(map(key_of, parts)), long_parts)


def _unsigned(pieces: list[str]) -> str:
    """A <title> that ends in a dash and a few capitalised words is signed by some name."""
    if len(pieces) > 2 and pieces[-2].strip() in _DASHES:
        name, rest = pieces[-1].split(), "".join(pieces[:-2])
        is_name = 0 < len(name) <= _WORDS_IN_A_NAME and all(word[0].isupper() for word in name)
        if is_name and len(rest) > len(pieces[-1]):
            return rest
    return "".join(pieces)


def _strip_site(pieces: list[str], site: SiteNames) -> str:
    """``pieces`` are parts with the separators between them. A slogan goes with the name."""
    if len(pieces) == 1:
        return "" if key_of(pieces[0]) in site.keys else pieces[0]
    for index in range(2, len(pieces), 2):
        if site.is_site(key_of(pieces[index])) and not site.is_site(key_of(pieces[0])):
            before, after = "".join(pieces[: index - 1]), "".join(pieces[index + 2 :])
            # "Summit opens - Red Cross: aid is late" quotes the site, and is not signed by it.
            if not after or ": " not in (pieces[index - 1], pieces[index + 1]):
                return before if len(before) * 3 > len(after) else after
    first = key_of(pieces[0])
    if first in site.keys or (pieces[1] != ": " and site.is_site(first)):
        return "".join(pieces[2:])
    return "".join(pieces)


def _longest_section(pieces: list[str]) -> str:
    sections = [""]
    for index, piece in enumerate(pieces):
        if index % 2 and piece.strip() in _HARD_SEPARATORS:
            sections.append("")
        else:
            sections[-1] += piece
    # The title comes first unless that part is much the shorter, as a site's name or a rubric is.
    longest = max(sections, key=len)
    return (sections[0] if len(sections[0]) * 2 > len(longest) else longest).strip()
