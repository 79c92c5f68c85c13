"""Reads microdata items into the form that JSON-LD has, so that one finder serves both."""

from collections.abc import Iterable

from transforms.documents.html.metadata import Thing
from transforms.documents.html.tree import Element, Tree

# The attribute that holds a property's value, by the HTML standard. Elsewhere it is the text.
_VALUE_ATTRIBUTES = (
    dict.fromkeys(("a", "area", "link"), "href")
    | dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src")
    | {"object": "data", "data": "value", "meter": "value", "time": "datetime"}
)
# A name inside a link is meant as the name, although the standard says the address.
_ADDRESS_PROPERTIES = frozenset(
    {"url", "sameAs", "mainEntityOfPage", "appearance", "firstAppearance", "itemReviewed"}
)
# Each level of properties inside properties reads the same text again.
_MAX_DEPTH = 8
# ``itemref`` lets every item claim the whole page.
_MAX_VISITS = 200_000


class Microdata:
    """The items of one page. Only the properties in ``names`` are read, whatever their case."""

    def __init__(self, tree: Tree, names: Iterable[str]) -> None:
        self._tree = tree
        self._names = {name.lower(): name for name in names}
        self._visits = 0
        self._by_id: dict[str, Element] | None = None
        self._texts: dict[int, str] = {}

    def item(self, element: Element, depth: int = 0) -> Thing:
        """Return the item that an element starts. Each property is a list, in document order."""
        thing: Thing = {"@type": element.get("itemtype").split()}
        if name := element.get("itemid"):
            thing["@id"] = name
        starts = [*element.children(), *self._referred_to(element)]
        waiting = [(one, depth) for one in reversed(starts)]
        while waiting and self._visits < _MAX_VISITS:
            self._visits += 1
            one, level = waiting.pop()
            attributes = one.attributes
            stated = (attributes.get("itemprop") or "").lower().split()
            names = {self._names.get(name.rpartition("/")[2], "") for name in stated} - {""}
            is_item = "itemscope" in attributes or "itemtype" in attributes
            if names and level < _MAX_DEPTH:
                level += 1
                for name in sorted(names):
                    value = self.item(one, level) if is_item else self._value(one, name)
                    thing.setdefault(name, []).append(value)
            if not is_item:
                waiting += [(child, level) for child in reversed(list(one.children()))]
        return thing

    def _referred_to(self, element: Element) -> list[Element]:
        if not (names := element.get("itemref").split()):
            return []
        if self._by_id is None:
            self._by_id = {one.get("id"): one for one in reversed(self._tree.find_all("[id]"))}
        return [self._by_id[name] for name in dict.fromkeys(names) if name in self._by_id]

    def _value(self, element: Element, name: str) -> str:
        attribute = _VALUE_ATTRIBUTES.get(element.tag, "content")
        if attribute in ("href", "src") and name not in _ADDRESS_PROPERTIES:
            attribute = "alt"
        if stated := element.get("content") or element.get(attribute):
            return stated
        if element.key not in self._texts:
            self._texts[element.key] = element.shown_text()
        return self._texts[element.key]
