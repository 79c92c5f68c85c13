"""Reads publisher lists: the bundled one, and the user's."""

import csv
import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from side_inputs.errors import CannotRunError
from side_inputs.publishers.csv_lists import csv_entries
from side_inputs.publishers.entries import Entry, checked
from side_inputs.publishers.json_lists import json_entries
from side_inputs.publishers.listing import Publisher, PublisherList
from side_inputs.text_files import read_text

BUNDLED = Path(__file__).parents[1] / "data" / "publishers"
# How .xlsx and .ods files start, and .xls files when read as Windows-1252.
_WORKBOOKS = ("PK\x03\x04", "ÐÏ\x11à")


def load_publishers(paths: Sequence[str] = ()) -> PublisherList:
    """Return the bundled list, added to and overridden by the files at ``paths``, in order."""
    publishers = _bundled()
    for path in paths:
        publishers = PublisherList((*publishers.publishers, *_additions(path, publishers)))
    return publishers


@functools.cache
def _bundled() -> PublisherList:
    # These files are checked by a test, so every start is spared the checks on a user's file.
    rows = (
        row
        for file in sorted(BUNDLED.glob("*.csv"))
        for row in csv.reader(file.read_text(encoding="utf-8").splitlines()[2:])
    )
    return PublisherList(
        Publisher(name, tuple(domains.split()), code) for name, domains, code in rows
    )


def read_entries(path: str | Path) -> list[Entry]:
    """Return the checked entries of a CSV or JSON file."""
    text = read_text(path)
    if text.startswith(_WORKBOOKS):
        raise CannotRunError(f"{path} is a workbook: save the publisher list as CSV or JSON")
    is_json = Path(path).suffix.lower() == ".json" or text.lstrip().startswith(("[", "{"))
    read = json_entries if is_json else csv_entries
    return [checked(entry) for entry in read(text, str(path))]


def _additions(path: str, before: PublisherList) -> Iterator[Publisher]:
    """Yield a file's outlets. What an entry leaves blank stays as the earlier lists have it."""
    seen: dict[str, Entry] = {}
    for entry in read_entries(path):
        for domain in entry.domains:
            first = seen.setdefault(domain, entry)
            if (first.name, first.country) != (entry.name, entry.country):
                raise CannotRunError(
                    f"{entry.place}: {domain} is listed otherwise at {first.place}; keep one"
                )
            known = before.by_domain.get(domain) or before.find(domain)
            name = entry.name or (known.name if known else None)
            if not name:
                raise CannotRunError(f"{entry.place}: {domain} has no name; add the outlet's")
            yield Publisher(name, (domain,), entry.country or (known.country if known else None))
