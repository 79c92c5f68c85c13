"""A page as the finders of its fields see it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, final

from transforms.documents.html.outline import Outline
from transforms.documents.html.selectors import Selected
from transforms.documents.html.tree import Element, Tree

# A standfirst or a notice, with no article after it.
NEXT_TO_NO_TEXT = 300
# Shorter names, such as "dw" or "rt", turn up inside other words.
_SHORTEST_NAME_IN_ANOTHER = 4
# "Harbour Post" also signs as "Harbour Post Online" or "The Harbour Post news".
_MAX_ADDED_CHARS = 12


class Stated(NamedTuple):
    """The description and the text that a page's metadata gives, and its host, or "" for each."""

    description: str
    body: str
    host: str = ""  # without "www."


@dataclass(slots=True)
class SiteNames:
    """The site's declared name, and the keys of all that it may sign a title with."""

    declared: str | None
    keys: tuple[str, ...]

    def is_site(self, key: str) -> bool:
        name: str
        for name in self.keys:
            if name == key:
                return True
            if len(name) >= _SHORTEST_NAME_IN_ANOTHER and (
                (len(key) - len(name) <= min(_MAX_ADDED_CHARS, len(name) + 3) and name in key)
                or (len(key) >= len(name) / 2 and name.startswith(key))
            ):
                return True
        return False


@dataclass(slots=True)
class Heading:
    """A candidate for the headline. It stands in ``blocks[start:end]``, if it is on the page."""

    text: str
    source: str
    score: float
    why: str
    agreement: float = 0.0
    box: int | None = None
    start: int = 0
    end: int = 0

    @property
    def confidence(self) -> float:
        if self.box is None:
            return 0.6 if self.source == "title" else 0.8
        return (0.75 if self.source == "h1" else 0.6) + 0.23 * self.agreement


@final
class ParsedPage:
    """One parse of a page. ``fields.page`` adds its headline and body, and others only read."""

    url: str | None  # as given, else as the page states it
    tree: Tree  # all but scripts and styles
    meta: dict[str, list[str]]  # contents by name, property or itemprop, in lower case
    json_ld: list[dict[str, Any]]  # every typed JSON-LD object, in document order
    outline: Outline  # the visible text: no need to walk again
    headings: list[Heading]  # headline candidates, the best first
    body_blocks: list[int]  # indices into ``outline.blocks``
    # For each of ``outline.boxes``, its hints and those around it, less the article's wrappers'.
    box_hints: list[int]
    site: SiteNames
    stated: Stated
    script_count: int
    base: str | None  # what relative addresses start from
    link_tags: dict[str, str]
    rule_site: str  # the site whose rule applies, if one does
    selected: dict[str, Selected]  # by that rule's keys
    _scripts: list[Element]
    _script_texts: list[str] | None

    def __init__(
        self,
        url: str | None,
        tree: Tree,
        meta: dict[str, list[str]],
        json_ld: list[dict[str, Any]],
        scripts: list[Element],
    ) -> None:
        self.url, self.tree, self.meta, self.json_ld = url, tree, meta, json_ld
        self.outline, self.headings, self.body_blocks, self.box_hints = Outline(), [], [], []
        self.site, self.stated = SiteNames(None, ()), Stated("", "")
        self.script_count, self.base, self.link_tags = 0, None, {}
        self.rule_site, self.selected = "", {}
        self._scripts, self._script_texts = scripts, None

    @property
    def scripts(self) -> list[str]:
        """The text of inline scripts, less JSON-LD. It is decoded only if it is asked for."""
        if self._script_texts is None:
            self._script_texts = [text for one in self._scripts if (text := one.own_text())]
        return self._script_texts

    @property
    def heading(self) -> Heading | None:
        """The headline, whether it stands on the page or only in its metadata."""
        return self.headings[0] if self.headings and self.headings[0].score > 0 else None

    @property
    def headline(self) -> Element | None:
        """The headline's element, if it stands on the page."""
        heading = self.heading
        return None if heading is None or heading.box is None else self.element_at(heading.box)

    def element_at(self, box: int) -> Element:
        return self.tree.element_of(self.outline.boxes[box])
