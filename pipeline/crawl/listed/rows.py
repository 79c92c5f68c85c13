"""Reads the rows whose pages are wanted: from tables, JSON, lists of URLs, or as typed."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.crawl.catalog.site_lists import REMARK, seeds_in
from pipeline.sources.inputs import messages_in
from side_inputs.platform.storage.paths import file_errors, is_url, whole_path
from side_inputs.platform.text_files import read_text
from transforms.decode.envelopes import unwrap
from transforms.decode.matching import match
from transforms.decode.raw import parse_json
from transforms.message import Message
from transforms.record import BadRecordError
from transforms.settings import Settings

_WEB_URL = re.compile(r"https?://", re.IGNORECASE)
_LINES_SUFFIXES = (".txt", ".list")
_HEAD_BYTES = 4096


class Row(NamedTuple):
    """``url`` is as the user wrote it."""

    fields: dict[str, Any]
    url: str | None = None


class Lists:
    """The user's lists. They can be read again and again, standard input too."""

    def __init__(self, names: Sequence[str], settings: Settings) -> None:
        self._settings = settings
        self._typed: list[str] = []
        self.files: list[str] = []
        for name in names:
            if name == "-":
                self._typed += sys.stdin.read().splitlines()
            elif _WEB_URL.match(name) or (_is_bare_url(name) and not Path(name).exists()):
                self._typed.append(name)
            elif whole_path(name) not in self.files:
                self.files.append(whole_path(name))

    def __iter__(self) -> Iterator[Row | Message]:
        """Yield each row. One that cannot be read stays a message, which is to fail as in a run."""
        yield from _of_lines(self._typed)
        for path in self.files:
            if _has_only_urls(path):
                yield from _of_lines(read_text(path).splitlines())
            else:
                settings = self._settings
                for message in messages_in([path], settings.max_record_bytes, settings.fields):
                    yield self._row(message) or message

    def _row(self, message: Message) -> Row | None:
        if message.fault or message.capture or message.payload is None:
            return None
        try:
            value = parse_json(message.payload)
            fields = {"url": value} if isinstance(value, str) else value
            if isinstance(fields, dict) and "url" not in match(fields, self._settings.fields).named:
                fields = _unwrapped(fields, self._settings)
        except BadRecordError:
            return None
        if not isinstance(fields, dict):
            return None
        _, url = match(fields, self._settings.fields).found.get("url", ("url", None))
        return Row(fields, url if isinstance(url, str) else None)


def _unwrapped(fields: dict[str, Any], settings: Settings) -> dict[str, Any]:
    try:
        inner = unwrap(fields, settings.fields)
    except BadRecordError:  # a row with no URL, which is told so
        return fields
    return inner if isinstance(inner, dict) else fields


def _is_bare_url(name: str) -> bool:
    """Without a path, it could as well be a mistyped file such as export.csv."""
    return "/" in name and not is_url(name) and bool(seeds_in(name))


def _has_only_urls(path: str) -> bool:
    """Tell a list with no header, whatever its file is called."""
    if is_url(path) or not Path(path).is_file():
        return path.lower().endswith(_LINES_SUFFIXES)
    with file_errors(f"read {path}"), Path(path).open("rb") as file:
        head = file.read(_HEAD_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    return bool(seeds_in(next(_entries(head.decode(errors="replace").splitlines()), "")))


def _entries(lines: Sequence[str]) -> Iterator[str]:
    return filter(None, (REMARK.sub("", line).strip() for line in lines))


def _of_lines(lines: Sequence[str]) -> Iterator[Row]:
    for line in _entries(lines):
        for url in seeds_in(line) or [line]:
            url = url.strip("\"'<>")
            yield Row({"url": url}, url)
