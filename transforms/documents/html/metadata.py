"""Reads what a page says about itself: its meta tags and its JSON-LD."""

import functools
import re
from typing import Any

from transforms.documents.html.json_ld import things_in
from transforms.documents.html.tree import Element, Tree

Meta = dict[str, list[str]]
Thing = dict[str, Any]

_ARTICLE_TYPE = re.compile(r"(?:Article|Posting|\b(?:Report|Review|ClaimReview|Recipe))\b", re.I)
_MAX_TYPE_CHARS = 200


def read_meta(tree: Tree) -> Meta:
    """Return the contents of meta tags by name, property or itemprop, in lower case."""
    meta: Meta = {}
    for attributes in tree.attributes_of("meta"):
        content = (attributes.get("content") or attributes.get("value") or "").strip()
        if not content:
            continue
        named = ""
        for key in ("property", "name", "itemprop", "http-equiv"):
            if (names := attributes.get(key)) and names != named:
                named = names
                for name in names.lower().split():
                    meta.setdefault(name, []).append(content)
    return meta


def first_of(meta: Meta, *names: str) -> str | None:
    """Return the first content under the first of the names that the page has."""
    for name in names:
        if name in meta:
            return meta[name][0]
    return None


def read_scripts(scripts: list[Element]) -> tuple[list[Thing], list[Element]]:
    """Return every typed JSON-LD object, nested ones too, and the other scripts."""
    linked, others = [], []
    for script in scripts:
        kind = script.get("type").lower()
        if "ld+json" not in kind and "json+ld" not in kind:
            others.append(script)
        elif text := script.own_text():
            linked.append(text)
    return things_in(linked), others


def types_of(thing: Thing) -> list[str]:
    """Return an object's types, without their vocabulary's address."""
    return [_bare(kind) for kind in listed(thing.get("@type")) if isinstance(kind, str)]


def _bare(kind: str) -> str:
    return kind if kind.isalpha() else kind.rpartition("/")[2].rpartition(":")[2]


def articles_in(things: list[Thing]) -> list[Thing]:
    """Return the objects that describe an article of some kind."""
    return [thing for thing in things if _names_an_article(str(thing["@type"])[:_MAX_TYPE_CHARS])]


@functools.lru_cache(maxsize=1024)
def _names_an_article(types: str) -> bool:
    return _ARTICLE_TYPE.search(types) is not None


def listed(value: Any) -> list[Any]:
    """JSON-LD allows one value wherever it allows a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def text_in(value: Any, key: str = "name") -> str | None:
    """Return the first text of a property, be it text, an object or a list of either."""
    for item in listed(value):
        if isinstance(item, (dict, list)):
            item = text_in(item.get(key) if isinstance(item, dict) else item, key)
        if isinstance(item, str) and item.strip():
            return item.strip()
    return None


def resolved(value: Any, things: list[Thing]) -> Any:
    """Follow a bare ``@id`` reference to the object that it names."""
    if not (isinstance(value, dict) and "@id" in value and len(value) <= 2):
        return value
    return next((t for t in things if t.get("@id") == value["@id"] and len(t) > 2), value)
