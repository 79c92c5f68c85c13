"""Tells a user whose records have no text which ``--field`` would help."""

import shlex
from collections.abc import Iterable, Iterator
from typing import Any

from transforms.decode import shapes
from transforms.decode.matching import match
from transforms.decode.names import Mapped

NO_TEXT = "Records with no text and no page"
# A headline or a label has fewer.
_TEXT_CHARS = 120
_NAMES_SHOWN = 20
_NAME_CHARS = 40
_DEPTH = 3


def advice(records: Iterable[dict[str, Any]], mapped: Mapped = (), wanted: str = "text") -> str:
    """Name the records' fields, and the options that would read the likeliest of them."""
    seen: dict[str, None] = {}
    longest: dict[str, str] = {}
    has_url = False
    for record in records:
        seen |= dict.fromkeys(record)
        matched = match(record, mapped)
        has_url = has_url or "url" in matched.found
        for name, value in _texts(matched.rest):
            longest[name] = max(value, longest.get(name, ""), key=len)
    names = [name[:_NAME_CHARS] for name in seen]
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if names[_NAMES_SHOWN:] else ""
    fields = f"The fields are {', '.join(names[:_NAMES_SHOWN])}{more}." if names else ""
    options = _options(longest, has_url)
    if wanted == "url":
        return f"{fields} Try {options.get('url', '--field url=NAME')}".strip()
    if options:
        return f"{fields} Try {' '.join(options.values())}"
    fetch = ", or fetch the pages with newsprep crawl --only-listed" if has_url else ""
    return f"{fields} Name the text with --field text=NAME{fetch}".strip()


def _options(longest: dict[str, str], has_url: bool) -> dict[str, str]:
    options: dict[str, str] = {}
    for name in sorted(longest, key=lambda name: -len(longest[name])):
        value = longest[name]
        if shapes.address(value) and " " not in value.strip():
            field = None if has_url else "url"
        elif len(value) >= _TEXT_CHARS:
            field = "html" if shapes.page(value) else "text"
        else:
            field = None
        if field:
            options.setdefault(field, f"--field {shlex.quote(f'{field}={name[:100]}')}")
    return options


def _texts(
    values: dict[str, Any], path: str = "", depth: int = _DEPTH
) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        if isinstance(value, str):
            yield path + name, value
        elif isinstance(value, dict) and depth:
            yield from _texts(value, f"{path}{name}.", depth - 1)
