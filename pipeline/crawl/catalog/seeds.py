"""Reads seeds: URLs and domains as typed, and lists of them as people save them."""

import base64
import logging
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote_to_bytes

from pipeline.crawl.catalog.site_lists import read_site_list, seed_of, seeds_in
from pipeline.crawl.urls import origin_of
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.text_files import read_text
from side_inputs.publishers.json_lists import json_entries

_FILE_NAME = re.compile(r"(?:\.{0,2}|~)/.*|.*\.(?:txt|csv|tsv|json|list|xlsx?|ods)", re.IGNORECASE)
_LOGIN = re.compile(r"^\W*https?://([^/?#]*)@", re.IGNORECASE)

log = logging.getLogger("newsprep")


def read_seeds(values: Iterable[str], logins: dict[str, str] | None = None) -> list[str]:
    """Return each seed once, as a clean URL. One given without a scheme starts with ``//``.

    A seed's user and password go into ``logins``, as the Authorization header for its origin.
    """
    seeds = []
    for text in (text for value in values for text in _given(value)):
        if not (seed := seed_of(text)):
            raise CannotRunError(f"{text!r} is no domain, no http URL and no file")
        seeds.append(seed)
        login = login_of(text, seed)
        if login and logins is None:
            log.warning("No password is stored: give that of %s to each crawl, in its seed.", seed)
        elif logins is not None:
            logins |= login
    return list(dict.fromkeys(seeds))


def login_of(text: str, url: str) -> dict[str, str]:
    """Return the Authorization header that a URL was written with, for its origin and https."""
    if not ((found := _LOGIN.search(text)) and (login := found[1])):
        return {}
    pair = unquote_to_bytes(login if ":" in login else f"{login}:")
    origins = (origin_of(url), origin_of(url).replace("http:", "https:", 1))
    return dict.fromkeys(origins, f"Basic {base64.b64encode(pair).decode()}")


def _given(value: str) -> list[str]:
    if value == "-":
        return read_site_list(sys.stdin.read(), "standard input")
    if "://" in value:
        return seeds_in(value) or [value]
    if not (_FILE_NAME.fullmatch(value) or Path(value).is_file()):
        return value.replace(",", " ").split()
    text = read_text(Path(value).expanduser())
    if value.lower().endswith(".json"):  # a publisher list
        text = "\n".join(" ".join(entry.domains) for entry in json_entries(text, value))
    return read_site_list(text, value)
