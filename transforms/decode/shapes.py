"""Tells by its value whether a field with a common name, such as ``source``, is one of ours.

A shape returns the value to read, or None.
"""

import re
from collections.abc import Callable
from typing import Any

from transforms.decode.saved_lists import saved_list

Shape = Callable[[Any], Any]

_HOST = r"(?:[\w-]{1,63}\.){1,10}[^\W\d_][\w-]{1,62}"
_IS_HOST = re.compile(rf"\s*{_HOST}\s*")
_ADDRESS = re.compile(rf"\s*(?:(?:https?:)?//\S|www\.\S|{_HOST}(?::\d+)?[/?])", re.I)
_PAGE = re.compile(r"[\ufeff\s]*+(?:(?><[?!][^>]*>)\s*+){0,9}?<(?:!doctype html|html|head)\b", re.I)
_DIGIT = re.compile(r"\d")


def anything(value: Any) -> Any:
    return value


def text(value: Any) -> Any:
    return value if isinstance(value, str) else None


def text_or_number(value: Any) -> Any:
    return value if type(value) in (str, int, float) else None


def date(value: Any) -> Any:
    """``published`` may as well hold "yes", or 1."""
    is_date = text_or_number(value) and len(_DIGIT.findall(str(value)[:100])) >= len("2024")
    return value if is_date else None


def host(value: Any) -> Any:
    return value if text(value) and _IS_HOST.fullmatch(value) else None


def address(value: Any) -> Any:
    return value if text(value) and _ADDRESS.match(value) else None


def markup(value: Any) -> Any:
    return value if text(value) and "<" in value else None


def page(value: Any) -> Any:
    return value if text(value) and _PAGE.match(value) else None


def pdf(value: Any) -> Any:
    return value if text(value) and value.startswith(("JVBER", "data:")) else None


def names(value: Any) -> Any:
    return _listed(value, "name")


def addresses(value: Any) -> Any:
    return _listed(value, "url")


def _listed(value: Any, key: str) -> Any:
    items = value if isinstance(value, list) else [value]
    return value if all(isinstance(item_of(one, key), str | None) for one in items) else None


def item_of(item: Any, key: str) -> Any:
    """Return what stands for an item of a list: itself, or an object's ``key``."""
    if not isinstance(item, dict):
        return item
    # Fundus lists the sizes of an image, smallest first.
    if isinstance(versions := item.get("versions"), list) and versions and key not in item:
        return versions[-1].get(key, item) if isinstance(versions[-1], dict) else item
    return item.get(key, item)


def parted_by_semicolons(value: Any) -> Any:
    return re.split("[;,]", value) if text(value) else None


def named_object(value: Any) -> Any:
    """NewsAPI's ``source``, also as pandas saves it."""
    if text(value) and value.startswith("{"):
        [value, *_] = saved_list(value) or [None]
    return text(value.get("name")) if isinstance(value, dict) else None


def sections(value: Any) -> Any:
    """Fundus's ``body``: a summary, and sections that each have a headline and paragraphs."""
    if not (isinstance(value, dict) and isinstance(value.get("sections"), list)):
        return None
    parts = [value.get("summary", [])]
    for section in value["sections"]:
        if not isinstance(section, dict):
            return None
        parts += [section.get("headline", []), section.get("paragraphs")]
    if all(isinstance(part, list) and all(isinstance(one, str) for one in part) for part in parts):
        return "\n\n".join(paragraph for part in parts for paragraph in part)
    return None
